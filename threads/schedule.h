/* threads/schedule.h: repeatable runs. Threads are still pthreads, but only the one whose turn it is runs, and a seed
 * makes every choice. It replaces the blocking primitive and the clock; the rest of threads/ works as ever.
 *  1. The turn moves only when a thread blocks, ends, yields or calls a schedule point, or sleeps in native code.
 *  2. A schedule point is not a safepoint: the thread waits in guest mode, and no object moves until it next polls.
 *  3. Time advances with the steps, and jumps to the next deadline when no thread can run. While a thread is blocked
 *     in native code, the run depends on the outside world, and idle time passes at its real rate. */
#pragma once

#include "threads/thread.h"

typedef enum { SCHEDULE_ALL_BLOCKED, SCHEDULE_STEP_LIMIT } ScheduleFailure;

typedef struct {
    uint64_t seed;
    uint64_t step_limit; /* Zero for none. */
    /* Reports the failure and ends the process. It runs in guest mode on one of the threads, and no other runs again
     * unless it waits for one, as in safepoint_stop_world. At the step limit it runs inside a schedule point. */
    void (*failed)(NativeThread *self, ScheduleFailure failure);
    /* Optional. Names the place where `self` is, for the history. Runs on `self`, in either mode, under a leaf lock. */
    const void *(*locate)(NativeThread *self);
} ScheduleOptions;

extern bool schedule_is_on; /* Constant once there is a second thread. */

/* `self` must be the only thread, as it is after a fork. The schedule stays on for the rest of the process. */
void schedule_start(NativeThread *self, const ScheduleOptions *options);

/* Each is one step, at which another thread may take over. They do nothing when the schedule is off. Call the first
 * before plain memory accesses and at backward branches, so that every loop has one. Call the second, where switches
 * are likelier, before monitor operations, volatile and atomic accesses, unpark and interrupt. */
void schedule_point(NativeThread *self);
void schedule_sync_point(NativeThread *self);

uint64_t schedule_choose(uint64_t count); /* The seed's choice below `count`, for the thread whose turn it is. */
uint64_t schedule_steps(void);
const char *schedule_strategy_name(void);

typedef struct {
    uint64_t step;
    char from[THREAD_NAME_SIZE], to[THREAD_NAME_SIZE];
    const char *reason; /* "preempted", "blocked", "yielded", "ended" or "in native code". */
    const void *place;  /* Where `from` was, by ScheduleOptions.locate; or NULL. */
} ScheduleSwitch;

enum { SCHEDULE_HISTORY_SIZE = 32 };

size_t schedule_history(ScheduleSwitch history[SCHEDULE_HISTORY_SIZE]); /* Oldest first. Returns how many. */

/* For threads/ itself, when the schedule is on. */
int64_t schedule_now(void);
void schedule_block(NativeThread *self, Deadline deadline);
void schedule_wake(NativeThread *thread);
void schedule_yield(NativeThread *self);
void schedule_add(NativeThread *thread, bool attaching); /* It must call schedule_await_turn before all else. */
void schedule_remove(NativeThread *thread);
void schedule_await_turn(NativeThread *self);
void schedule_step_outside(NativeThread *self); /* In a safe region: gives up the turn, and is not waited for. */
