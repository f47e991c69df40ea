/* runtime-lib/threads/services.h: the library's threads that have nothing to do until a collection clears a reference:
 * Reference Handler, Finalizer and Common-Cleaner. They look alive from their start, but get their pthreads only when
 * there is work, or when the program looks at them. A short program never pays for them. */
#pragma once

#include "vm/threading/root_list.h"

void services_install(void);

/* For Thread.start0. True if the thread is such a service and has been put off. Reaches no safepoint. */
bool services_defer(Object *thread);
/* Starts those that were put off. May reach a safepoint, but neither allocates nor throws. */
void services_wake(Thread *self);
void services_wake_for(Thread *self, const Object *thread); /* Only if `thread` is one of them. */

/* These wake the services if they need them. The first is otherwise java_thread_record. */
Thread *services_running_record(Thread *self, Object *thread);
void services_list_threads(Thread *self, RootList *threads);
Array *services_all_threads(Thread *self); /* A Thread[]. */
