/* vm/threading/lifecycle.h: how a Thread record comes and goes, and how one thread stops another.
 *  1. A java.lang.Thread ends while it is locked, so it cannot end before Thread.start, which locks it, has returned.
 *  2. It ends before its record does. In between, and before it is made, the record's `object` is NULL. */
#pragma once

#include "vm/thread.h"

/* Starts threads/ and gives the calling pthread a record, in guest mode and with no java.lang.Thread yet. Call it once,
 * after vm_options are set and before any Java runs. */
Thread *thread_start_first(void);

/* The program's threads, as opposed to the services that the VM and the class library run for it. */
extern ThreadGroup program_threads;

/* Calls `run` on a new pthread, as the java.lang.Thread `object`. Returns 0 or an errno value. It may reach a
 * safepoint, but neither allocates nor throws. A service has no group. */
int thread_launch(Thread *self, Object *object, ThreadGroup *group, void (*run)(Thread *self));
void thread_call_run(Thread *self); /* The usual `run`: calls Thread.run(). */

/* Gives a record that has none a new java.lang.Thread. `group` and `name` are as for ThreadLibrary.construct. */
bool thread_begin_java(Thread *self, Object *group, const char *name);
/* Reports a pending exception as uncaught, ends the java.lang.Thread and wakes the threads that join it. */
void thread_end_java(Thread *self);

/* Gives a foreign pthread a record and a java.lang.Thread, and returns in guest mode; NULL on failure. `name` may be
 * NULL. `group` is NULL or the address of a root, such as a JNI global reference's cell. */
Thread *thread_attach_java(const char *name, Object *const *group, bool daemon);
/* Calls thread_end_java and gives up `self`. No guest frame may be left. */
void thread_detach_java(Thread *self);

/* Call when self->native.requests is not zero, with the top frame saved. Stops at the safepoint, and then makes an
 * exception from Thread.stop the pending one. */
void thread_poll(Thread *self);

/* Thread.stop: `target` throws `exception` at its next poll, and is interrupted so that it gets there. */
void thread_stop(Thread *self, Thread *target, Object *exception);
/* After a sleep or wait: throws the exception from Thread.stop, or else an InterruptedException if `result` says so. */
void thread_throw_after_wait(Thread *self, WaitResult result, const char *message);
