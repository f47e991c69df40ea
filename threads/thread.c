#include "threads/thread.h"
#include "threads/event.h"
#include "threads/owner.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "threads/seeded/schedule.h"
#include "threads/trap.h"
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { DEFAULT_STACK_SIZE = 1024 * 1024, SMALLEST_STACK_SIZE = 256 * 1024 };

ThreadHooks thread_hooks;
__thread NativeThread *current_native_thread;

static _Atomic int local_count;
static _Atomic(void (*)(void *)) local_destructors[THREAD_LOCAL_COUNT];

/* Gets what a thread needs and may fail to get. The thread begins in a safe region. */
static int prepare(NativeThread *thread) {
    thread->own_id = owner_create((Owner){.thread = thread});
    if (thread->own_id == 0)
        return EAGAIN;
    owner_switch(thread, thread->own_id);
    thread->safe_depth = 1;
    thread->ended.count = 1;
    thread->mailbox.failed_spins = MAILBOX_FIRST_FAILED_SPINS;
    atomic_store(&thread->wait.deadline, DEADLINE_NEVER);
    return 0;
}

/* The first steps on the thread's own pthread, once it is listed. */
static void begin(NativeThread *self, void *signal_stack) {
    current_native_thread = self;
    atomic_store(&self->kernel_id, gettid());
    trap_use_stack(signal_stack);
    if (schedule_is_on)
        schedule_await_turn(self);
    safepoint_leave(self);
    event_emit(EVENT_THREAD_BEGIN, (Event){0});
}

static void *run(void *argument) {
    NativeThread *self = argument;
    while (atomic_load(&self->state) == 0) /* The starter lists a thread only once it is sure of the pthread. */
        futex_wait(&self->state, 0, DEADLINE_NEVER);
    leaf_lock(&registry.lock);
    prctl(PR_SET_NAME, self->name);
    leaf_unlock(&registry.lock);
    char signal_stack[TRAP_STACK_SIZE]; /* Here it costs nothing until it is used, and goes with the thread. */
    begin(self, signal_stack);
    self->body(self);
    thread_detach(self);
    return NULL;
}

static int create_pthread(NativeThread *thread) {
    size_t size = thread->stack_size == 0 ? DEFAULT_STACK_SIZE : thread->stack_size;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, TRAP_STACK_SIZE + (size < SMALLEST_STACK_SIZE ? SMALLEST_STACK_SIZE : size));
    pthread_t pthread;
    int error = pthread_create(&pthread, &attributes, run, thread);
    pthread_attr_destroy(&attributes);
    return error;
}

static void abandon(NativeThread *thread) {
    if (thread->own_id != 0)
        owner_destroy(thread->own_id);
    latch_count_down(&thread->ended);
    leaf_lock(&registry.lock);
    registry_retire(thread);
    leaf_unlock(&registry.lock);
}

int thread_start(NativeThread *self, NativeThread *thread, void (*body)(NativeThread *self)) {
    thread->body = body;
    int error = prepare(thread);
    if (error == 0)
        error = create_pthread(thread);
    if (error != 0) {
        abandon(thread);
        return error;
    }
    if (schedule_is_on)
        schedule_add(thread, false);

    leaf_lock(&registry.lock);
    /* A stop that has begun is still waiting for us. The new thread, in its safe region, joins it. */
    safepoint_request(thread, atomic_load(&self->requests) & REQUEST_STOP);
    registry_add(thread);
    event_emit(EVENT_THREAD_START, (Event){.peer = thread});
    atomic_store(&thread->state, THREAD_ALIVE | THREAD_RUNNABLE);
    size_t live = registry.live.length;
    leaf_unlock(&registry.lock);
    futex_wake(&thread->state);
    futex_expect_threads(live);
    if (schedule_is_on)
        schedule_step(self, (Step){.kind = STEP_START});
    return 0;
}

int thread_attach(NativeThread *self) {
    self->signal_stack = malloc(TRAP_STACK_SIZE);
    int error = self->signal_stack != NULL ? prepare(self) : ENOMEM;
    if (error != 0) {
        free(self->signal_stack);
        self->signal_stack = NULL;
        return error;
    }
    if (schedule_is_on) {
        schedule_add(self, true);
        schedule_await_turn(self);
    }
    safepoint_lock_registry_unlisted(self);
    registry_add(self);
    atomic_store(&self->state, THREAD_ALIVE | THREAD_RUNNABLE);
    leaf_unlock(&registry.lock);
    begin(self, self->signal_stack);
    return 0;
}

static void destroy_locals(NativeThread *self) {
    for (int i = 0; i < THREAD_LOCAL_COUNT; i++) {
        void (*destroy)(void *) = atomic_load(&local_destructors[i]);
        if (self->locals[i] != NULL && destroy != NULL)
            destroy(self->locals[i]);
    }
}

void thread_detach(NativeThread *self) {
    destroy_locals(self);
    if (registry_claim_cleanup()) { /* Any stop frees the records of ended threads. */
        safepoint_stop_world(self);
        safepoint_resume_world(self);
    }
    event_emit(EVENT_THREAD_END, (Event){0});

    thread_retain(self); /* Once off the list, we no longer hold up the stop that would free the record. */
    safepoint_lock_registry(self);
    owner_destroy(self->own_id);
    atomic_store(&self->mode, MODE_SAFE);
    registry_remove(self);
    registry_retire(self);
    leaf_unlock(&registry.lock);

    latch_count_down(&self->ended);
    trap_drop_stack();
    if (schedule_is_on)
        schedule_remove(self);
    current_native_thread = NULL;
    thread_release(self);
}

WaitResult thread_join(NativeThread *self, NativeThread *thread, WaitLimit limit) {
    thread_retain(thread);
    WaitResult result = latch_wait_as(self, &thread->ended, limit, WAIT_JOIN, thread);
    thread_release(thread);
    return result;
}

void thread_yield(NativeThread *self) {
    safepoint_enter(self);
    if (schedule_is_on)
        schedule_step(self, (Step){.kind = STEP_YIELD});
    else
        sched_yield();
    safepoint_leave(self);
}

uint32_t thread_state(NativeThread *thread) {
    uint32_t state = atomic_load(&thread->state);
    if (!(state & THREAD_ALIVE))
        return state;
    if (atomic_load(&thread->requests) & REQUEST_SUSPEND)
        state |= THREAD_SUSPENDED;
    if (thread_hooks.interrupted(thread, false))
        state |= THREAD_INTERRUPTED;
    if ((state & THREAD_RUNNABLE) && atomic_load(&thread->mode) == MODE_SAFE && !atomic_load(&thread->held) &&
        atomic_load(&thread->wait.kind) == WAIT_NONE)
        state |= THREAD_IN_NATIVE;
    return state;
}

void thread_set_name(NativeThread *thread, const char *name) {
    leaf_lock(&registry.lock);
    snprintf(thread->name, sizeof thread->name, "%s", name);
    leaf_unlock(&registry.lock);
    if (thread == thread_current() && gettid() != getpid()) /* The first thread's name is the process's, in ps. */
        prctl(PR_SET_NAME, name);
}

int64_t thread_cpu_time(NativeThread *thread, bool user_only) {
    /* Linux builds the number of a thread's CPU clock from its id. pthread_getcpuclockid offers only the total, and
     * needs a pthread that is sure not to end meanwhile. */
    enum { USER_TIME = 1, TOTAL_TIME = 2, OF_ONE_THREAD = 4 };
    int id = atomic_load(&thread->kernel_id);
    clockid_t clock = (clockid_t)(~(unsigned)id << 3 | OF_ONE_THREAD | (user_only ? USER_TIME : TOTAL_TIME));
    return id != 0 && (atomic_load(&thread->state) & THREAD_ALIVE) ? clock_read_real(clock) : -1;
}

int thread_local_create(void (*destroy)(void *value)) {
    int index = atomic_fetch_add(&local_count, 1);
    if (index >= THREAD_LOCAL_COUNT)
        return -1;
    atomic_store(&local_destructors[index], destroy);
    return index;
}
