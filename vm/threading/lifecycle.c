#include "vm/threading/lifecycle.h"

#include "threads/interrupt.h"
#include "threads/safepoint.h"
#include "vm/exceptions.h"
#include "vm/gdb/debugger.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/locking.h"
#include "vm/threading/stacks.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ThreadGroup program_threads;

static KnownMethod run_method = {.class = "java/lang/Thread", .name = "run", .descriptor = "()V"};
static KnownMethod exit_method = {.class = "java/lang/Thread", .name = "exit", .descriptor = "()V"};
static KnownMethod uncaught_method = {
    .class = "java/lang/Thread", .name = "dispatchUncaughtException", .descriptor = "(Ljava/lang/Throwable;)V"};

static Thread *record_create(int64_t stack_size, ThreadGroup *group, bool daemon) {
    Thread *thread = calloc(1, sizeof(Thread));
    if (thread == NULL || !stacks_create(thread, stack_size)) {
        free(thread);
        return NULL;
    }
    thread->native.group = group;
    thread->native.daemon = daemon;
    return thread;
}

static void record_free(NativeThread *native) { free(native); }

/* It depends on the order of starting alone, so identity hashes repeat from run to run. It is never zero. */
static void seed_hashes(Thread *self) { self->hash_seed = (uint32_t)self->native.serial * 2654435761U | 1; }

static Thread *attach(const char *name, bool daemon) {
    Thread *self = record_create(0, &program_threads, daemon);
    if (self == NULL)
        return NULL;
    snprintf(self->native.name, sizeof self->native.name, "%s", name);
    if (thread_attach(&self->native) != 0) {
        stacks_destroy(self);
        free(self);
        return NULL;
    }
    stacks_limit_attached(self);
    seed_hashes(self);
    return self;
}

Thread *thread_start_first(void) {
    thread_hooks = (ThreadHooks){
        .interrupted = java_thread_interrupted, .state_changed = java_thread_state_changed, .free_record = record_free};
    Thread *self = attach("main", false);
    if (self == NULL) {
        fprintf(stderr, "bobbin: there is no room for the main thread's stack. Try a smaller -Xss.\n");
        exit(1);
    }
    return self;
}

/* The life of a started thread. */
static void thread_body(NativeThread *native) {
    Thread *self = (Thread *)native;
    stacks_limit_started(self);
    seed_hashes(self);
    self->current = self->object;
    java_thread_set_alive(self->object, self);
    self->run(self);
    thread_end_java(self);
    stacks_destroy(self);
}

int thread_launch(Thread *self, Object *object, ThreadGroup *group, void (*run)(Thread *self)) {
    KEEP(self, object);
    Thread *thread = record_create(java_thread_stack_size(object), group, java_thread_is_daemon(object));
    if (thread == NULL)
        return ENOMEM;
    thread->object = object;
    thread->run = run;
    atomic_store(&thread->native.priority, java_thread_priority(object));
    java_thread_copy_name(object, thread);

    /* The collector sees a record's roots only once it is listed. Until then this one is ours. */
    Handle unlisted = handle_open(self, &unlisted, &thread->object, 1);
    int error = thread_start(&self->native, &thread->native, thread_body);
    handle_close(&unlisted);

    if (error != 0)
        stacks_destroy(thread);
    else /* The new thread does the same, since either of us may be the first to need it. */
        java_thread_set_alive(object, thread);
    return error;
}

void thread_call_run(Thread *self) { call_known(self, &run_method, (Slot[]){slot_ref(self->object)}); }

bool thread_begin_java(Thread *self, Object *group, const char *name) {
    KEEP(self, group);
    Object *object = object_new(self, known_class(&java_thread_class));
    if (object == NULL)
        return false;
    self->object = self->current = object; /* The constructor asks for the current thread. */
    thread_library.construct(self, object, group, name);
    if (self->exception != NULL) {
        self->object = self->current = NULL;
        return false;
    }
    java_thread_set_daemon(self->object, self->native.daemon);
    atomic_store(&self->native.priority, java_thread_priority(self->object));
    java_thread_set_alive(self->object, self);
    return true;
}

static void report_uncaught(Thread *self) {
    Object *exception = exception_take(self);
    call_method(self, known_method(&uncaught_method), (Slot[]){slot_ref(self->object), slot_ref(exception)});
    Object *second = exception_take(self);
    if (second != NULL) {
        char *name = java_thread_name(self->object);
        fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                class_java_name(second->class), name);
        free(name);
    }
}

void thread_end_java(Thread *self) {
    if (self->exception != NULL)
        report_uncaught(self);
    call_method(self, known_method(&exit_method), (Slot[]){slot_ref(self->object)});
    exception_take(self);

    object_lock(self, self->object); /* Thread.join waits on this monitor for as long as the thread is alive. */
    java_thread_set_terminated(self->object);
    object_notify_all(self, self->object);
    object_unlock(self, self->object);

    safepoint_take_request(&self->native, REQUEST_EXCEPTION);
    self->object = self->current = self->scoped_value_cache = self->asynchronous_exception = NULL;
}

static void detach(Thread *self) {
    stacks_destroy(self);
    thread_detach(&self->native);
}

Thread *thread_attach_java(const char *name, Object *const *group, bool daemon) {
    Thread *self = attach(name != NULL ? name : "attached", daemon);
    if (self != NULL && !thread_begin_java(self, group != NULL ? *group : NULL, name)) {
        detach(self);
        return NULL;
    }
    return self;
}

void thread_detach_java(Thread *self) {
    thread_end_java(self);
    detach(self);
}

void thread_poll(Thread *self) {
    if (safepoint_is_requested(&self->native))
        safepoint_poll(&self->native);
    if (atomic_load(&self->native.requests) & REQUEST_EXCEPTION) { /* Also how gdb asks for attention. */
        safepoint_take_request(&self->native, REQUEST_EXCEPTION);
        debugger_poll();
    }
    if (self->asynchronous_exception != NULL) {
        self->exception = self->asynchronous_exception;
        self->asynchronous_exception = NULL;
    }
}

static void plant_exception(NativeThread *native, void *root) {
    Thread *target = (Thread *)native;
    if (target->object == NULL)
        return;
    target->asynchronous_exception = *(Object **)root;
    safepoint_request(native, REQUEST_EXCEPTION);
    java_thread_set_interrupted(target->object);
    thread_interrupt(native);
}

void thread_stop(Thread *self, Thread *target, Object *exception) {
    KEEP(self, exception);
    if (target == self)
        self->exception = exception;
    else
        safepoint_call(&self->native, &target->native, plant_exception, &exception);
}

void thread_throw_after_wait(Thread *self, WaitResult result, const char *message) {
    thread_poll(self);
    if (self->exception == NULL && result == WAIT_INTERRUPTED)
        throw_new(self, "java/lang/InterruptedException", message != NULL ? "%s" : NULL, message);
}
