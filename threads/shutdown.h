/* threads/shutdown.h: how the process ends.
 *
 *     RUNNING --> HOOKS --> FINALIZERS --> FINISHED --> HALTING        and halt goes to HALTING from any stage
 *
 * The first thread to call shutdown_run or shutdown_exit runs the whole sequence, while the others go on. Any later
 * caller blocks for good, except that an exit with a non-zero status halts at once when the hooks are over. */
#pragma once

#include "threads/thread.h"

typedef enum {
    SHUTDOWN_RUNNING,
    SHUTDOWN_HOOKS,
    SHUTDOWN_FINALIZERS,
    SHUTDOWN_FINISHED,
    SHUTDOWN_HALTING
} ShutdownStage;

enum { SHUTDOWN_SLOT_COUNT = 10 };

/* The first three run in guest mode and may do anything. All but run_hook are optional. */
typedef struct {
    void (*run_hook)(NativeThread *self, void *hook);
    void (*after_hooks)(NativeThread *self);
    void (*run_finalizers)(NativeThread *self);
    void (*before_halt)(NativeThread *self, int status); /* Runs once, to complete traces and statistics. */
} ShutdownActions;

extern ShutdownActions shutdown_actions; /* Assign it at start-up. */

typedef enum { HOOK_ADDED, HOOK_BAD_SLOT, HOOK_SLOT_TAKEN, HOOK_TOO_LATE } HookResult;

/* Slots run in order. Once they have begun, a hook is taken only if `during_shutdown` and its slot is still ahead. */
HookResult shutdown_add_hook(int slot, bool during_shutdown, void *hook);

void shutdown_await_last_thread(NativeThread *self); /* Until no other non-daemon thread is alive. */
void shutdown_run(NativeThread *self);               /* The normal end: returns at SHUTDOWN_FINISHED. */
_Noreturn void shutdown_exit(NativeThread *self, int status);
_Noreturn void shutdown_halt(NativeThread *self, int status);

ShutdownStage shutdown_stage(void);
const char *shutdown_stage_name(ShutdownStage stage);
