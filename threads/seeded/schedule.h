/* threads/seeded/schedule.h: repeatable runs. Threads are still pthreads, but only the one whose turn it is runs, and a
 * seed makes every choice. It replaces the blocking primitive and the clock; the rest of threads/ works as ever.
 *  1. The turn moves only when a thread blocks, ends, or takes a step, or sleeps in native code.
 *  2. A step is not a safepoint: the thread waits in guest mode, and no object moves until it next polls.
 *  3. Time advances with the steps, and jumps to the next deadline when no thread can run. While a thread is blocked
 *     in native code, the run depends on the outside world, and idle time passes at its real rate. */
#pragma once

#include "threads/seeded/strategy.h"
#include "threads/thread.h"

typedef enum { SCHEDULE_ALL_BLOCKED, SCHEDULE_STEP_LIMIT, SCHEDULE_NO_INPUT } ScheduleFailure;

enum { SCHEDULE_PLACE_SIZE = 256, SCHEDULE_HISTORY_SIZE = 24 };

typedef struct {
    uint64_t seed;
    uint64_t step_limit; /* Zero for none. */
    int64_t patience;    /* Nanoseconds of waiting for the outside world before SCHEDULE_NO_INPUT. Zero for no limit. */
    /* Reports the failure and ends the process. It runs in guest mode on one of the threads, and no other runs again
     * unless it waits for one, as in safepoint_stop_world. At the step limit it runs inside schedule_step. When
     * patience runs out, every thread may be in native code, so it gets NULL, on a pthread that it can attach. */
    void (*failed)(NativeThread *self, ScheduleFailure failure);
    /* Optional. Names the place where `self` is, for the history. Runs on `self`, in either mode, under a leaf lock. */
    void (*locate)(NativeThread *self, char place[SCHEDULE_PLACE_SIZE]);
} ScheduleOptions;

extern bool schedule_is_on; /* Constant once there is a second thread. */

/* Makes the clock virtual, and still until schedule_start, so that what runs before then repeats too. */
void schedule_freeze_clock(void);
/* `self` must be the only thread, as it is after a fork. The schedule stays on for the rest of the process. */
void schedule_start(NativeThread *self, const ScheduleOptions *options);

/* Another thread may take over here. Call it, when the schedule is on, before each use of what threads share, and
 * somewhere in every loop. */
void schedule_step(NativeThread *self, Step step);

uint64_t schedule_choose(uint64_t count); /* The seed's choice below `count`, for the thread whose turn it is. */

typedef struct {
    uint64_t step;
    char from[THREAD_NAME_SIZE], to[THREAD_NAME_SIZE];
    const char *reason;              /* "preempted", "blocked", "yielded", "ended" or "in native code". */
    char place[SCHEDULE_PLACE_SIZE]; /* Where `from` was, by ScheduleOptions.locate; or empty. */
} ScheduleSwitch;

size_t schedule_history(ScheduleSwitch history[SCHEDULE_HISTORY_SIZE]); /* Oldest first. Returns how many. */
void schedule_clear_history(void);

/* For threads/ itself, when the schedule is on. */
int64_t schedule_now(void);
void schedule_block(NativeThread *self, Deadline deadline);
void schedule_wake(NativeThread *thread);
void schedule_add(NativeThread *thread, bool attaching); /* It must call schedule_await_turn before all else. */
void schedule_remove(NativeThread *thread);
void schedule_await_turn(NativeThread *self);
void schedule_step_outside(NativeThread *self); /* In a safe region: gives up the turn, and is not waited for. */
