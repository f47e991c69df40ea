/* threads/wait.h: what a thread waits for, and the loop that every wait runs. Call all of it in guest mode.
 * Thread dumps, the hang finder, the timeline and gdb read the one record, NativeThread.wait. It is consistent while
 * the world is stopped. */
#pragma once

#include "threads/block.h"

typedef enum {
    WAIT_NONE,
    WAIT_SLEEP,
    WAIT_PARK,
    WAIT_MONITOR_ENTER, /* subject: the Monitor. Also a waiter that must take its monitor back. */
    WAIT_MONITOR_WAIT,  /* subject: the Monitor. */
    WAIT_JOIN,          /* subject: the NativeThread. */
    WAIT_MUTEX,         /* subject: the Mutex; likewise for the next three. */
    WAIT_CONDITION,
    WAIT_LATCH,
    WAIT_SEMAPHORE,
    WAIT_CLASS_INITIALIZATION, /* subject: the VM's class. */
    WAIT_LAST_THREAD,          /* For the other non-daemon threads to end. */
    WAIT_SHUTDOWN,             /* subject: the NativeThread that runs the shutdown sequence. */
} WaitKind;

typedef struct {
    _Atomic(WaitKind) kind; /* Atomic because a notifier rewrites the record of the thread that it notifies. */
    _Atomic(void *) subject;
    _Atomic Deadline deadline;
} Wait;

typedef enum { WAIT_DONE, WAIT_TIMED_OUT, WAIT_INTERRUPTED } WaitResult;

/* What may end a wait before its condition holds. */
typedef struct {
    Deadline deadline;
    bool interruptible; /* WAIT_INTERRUPTED means that the flag was set, and is now cleared. */
} WaitLimit;

static const WaitLimit WAIT_FOREVER = {.deadline = INT64_MAX};

/* Blocks in a safe region until `is_done`, which runs in guest mode, holds. Whoever makes it true then calls
 * block_wake(self). NULL never holds. */
WaitResult wait_for(NativeThread *self, WaitKind kind, void *subject, WaitLimit limit, bool (*is_done)(void *),
                    void *argument);

/* The pieces of wait_for, for a wait that has a loop of its own. */
void wait_begin(NativeThread *thread, WaitKind kind, void *subject, Deadline deadline); /* Also sets the state. */
void wait_block(NativeThread *self, Deadline deadline); /* block_until, inside a safe region. */
void wait_end(NativeThread *self);

const char *wait_kind_name(WaitKind kind);
