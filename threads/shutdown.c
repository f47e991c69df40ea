#include "threads/shutdown.h"
#include "threads/event.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "threads/seeded/schedule.h"
#include <stdlib.h>
#include <unistd.h>

ShutdownActions shutdown_actions;

static struct {
    LeafLock lock;
    ShutdownStage stage;
    NativeThread *runner, *halter; /* Both are retained for good. */
    void *hooks[SHUTDOWN_SLOT_COUNT];
    int next_slot; /* The slots below it have run or are running. */
} sequence;

ShutdownStage shutdown_stage(void) {
    leaf_lock(&sequence.lock);
    ShutdownStage stage = sequence.stage;
    leaf_unlock(&sequence.lock);
    return stage;
}

const char *shutdown_stage_name(ShutdownStage stage) {
    static const char *const names[] = {"running", "hooks", "finalizers", "finished", "halting"};
    return names[stage];
}

/* Stages only go forwards: a halt may have overtaken the runner. */
static void advance_to(ShutdownStage stage) {
    leaf_lock(&sequence.lock);
    if (stage > sequence.stage) {
        sequence.stage = stage;
        event_emit(EVENT_SHUTDOWN_STAGE, (Event){.value = stage, .text = shutdown_stage_name(stage)});
    }
    leaf_unlock(&sequence.lock);
}

/* The first thread to ask gets the role. Returns whoever had it before the call. */
static NativeThread *claim(NativeThread *self, NativeThread **role) {
    leaf_lock(&sequence.lock);
    NativeThread *previous = *role;
    if (previous == NULL) {
        thread_retain(self);
        *role = self;
    }
    leaf_unlock(&sequence.lock);
    return previous;
}

static _Noreturn void block_for_good(NativeThread *self, NativeThread *behind) {
    for (;;)
        wait_for(self, WAIT_SHUTDOWN, behind, WAIT_FOREVER, NULL, NULL);
}

HookResult shutdown_add_hook(int slot, bool during_shutdown, void *hook) {
    if (slot < 0 || slot >= SHUTDOWN_SLOT_COUNT)
        return HOOK_BAD_SLOT;
    HookResult result = HOOK_ADDED;
    leaf_lock(&sequence.lock);
    if (sequence.hooks[slot] != NULL)
        result = HOOK_SLOT_TAKEN;
    else if (during_shutdown ? slot < sequence.next_slot : sequence.stage != SHUTDOWN_RUNNING)
        result = HOOK_TOO_LATE;
    else
        sequence.hooks[slot] = hook;
    leaf_unlock(&sequence.lock);
    return result;
}

static bool is_last_thread(void *self) { return thread_counts().non_daemons <= !((NativeThread *)self)->daemon; }

static void set_last_thread_waiter(NativeThread *waiter) {
    leaf_lock(&registry.lock);
    registry.last_thread_waiter = waiter;
    leaf_unlock(&registry.lock);
}

void shutdown_await_last_thread(NativeThread *self) {
    set_last_thread_waiter(self);
    wait_for(self, WAIT_LAST_THREAD, NULL, WAIT_FOREVER, is_last_thread, self);
    set_last_thread_waiter(NULL);
}

static void run_hooks(NativeThread *self) {
    for (int slot = 0; slot < SHUTDOWN_SLOT_COUNT; slot++) {
        leaf_lock(&sequence.lock);
        sequence.next_slot = slot + 1;
        void *hook = sequence.hooks[slot];
        leaf_unlock(&sequence.lock);
        if (hook != NULL) {
            event_emit(EVENT_SHUTDOWN_HOOK, (Event){.value = slot});
            shutdown_actions.run_hook(self, hook);
        }
    }
}

void shutdown_run(NativeThread *self) {
    NativeThread *runner = claim(self, &sequence.runner);
    if (runner == self) /* Called from within the sequence, which cannot wait for itself. */
        return;
    if (runner != NULL)
        block_for_good(self, runner);

    advance_to(SHUTDOWN_HOOKS);
    run_hooks(self);
    if (shutdown_actions.after_hooks != NULL)
        shutdown_actions.after_hooks(self);
    if (shutdown_actions.run_finalizers != NULL) {
        advance_to(SHUTDOWN_FINALIZERS);
        shutdown_actions.run_finalizers(self);
    }
    advance_to(SHUTDOWN_FINISHED);
}

void shutdown_exit(NativeThread *self, int status) {
    if (status == 0 || shutdown_stage() <= SHUTDOWN_HOOKS)
        shutdown_run(self);
    shutdown_halt(self, status);
}

void shutdown_halt(NativeThread *self, int status) {
    NativeThread *halter = claim(self, &sequence.halter);
    if (halter == self)
        _exit(status);
    if (halter != NULL)
        block_for_good(self, halter);
    advance_to(SHUTDOWN_HALTING);
    if (shutdown_actions.before_halt != NULL)
        shutdown_actions.before_halt(self, status);
    if (!schedule_is_on)            /* In a seeded run no other thread gets a turn. */
        safepoint_stop_world(self); /* Or one could call into a library whose destructors exit has run. */
    exit(status);                   /* Flushes what native libraries have printed through stdio. */
}
