/* vm/threading/lifecycle.h: how a Thread record comes and goes. */
#pragma once

#include "vm/thread.h"

/* Starts threads/ and gives the calling pthread a record, in guest mode and with no java.lang.Thread yet. Call it once,
 * after vm_options are set and before any Java runs. */
Thread *thread_start_first(void);

/* Thread.start0: runs `object` on a new pthread, or throws OutOfMemoryError. */
void thread_launch(Thread *self, Object *object);

/* Gives a foreign pthread a record and a java.lang.Thread, and returns in guest mode; NULL on failure. `name` may be
 * NULL. `group` is NULL or the address of a root, such as a JNI global reference's cell. */
Thread *thread_attach_java(const char *name, Object *const *group, bool daemon);
/* Reports a pending exception as uncaught, ends the java.lang.Thread and frees `self`. No guest frame may be left. */
void thread_detach_java(Thread *self);

/* Call when self->native.requests is not zero, with the top frame saved. Stops at the safepoint, and then makes an
 * exception from Thread.stop the pending one. */
void thread_poll(Thread *self);
