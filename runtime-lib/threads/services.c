#include "runtime-lib/threads/services.h"

#include "vm/heap/heap.h"
#include "vm/heap/roots.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"
#include <stdlib.h>
#include <string.h>

enum { SERVICE_LIMIT = 3 };

static struct {
    LeafLock lock;
    bool needed; /* From then on a service starts at once. */
    Object *threads[SERVICE_LIMIT];
    size_t count;
} deferred;

static void visit_deferred(RootVisitor visit) {
    for (size_t i = 0; i < deferred.count; i++)
        visit(&deferred.threads[i]);
}

void services_install(void) {
    roots_add_strong(visit_deferred);
    references_on_pending = services_wake;
}

static bool is_service(const Object *thread) {
    Symbol class = thread->class->name;
    if (strcmp(class, "jdk/internal/misc/InnocuousThread") != 0)
        return strcmp(class, "java/lang/ref/Reference$ReferenceHandler") == 0 ||
               strcmp(class, "java/lang/ref/Finalizer$FinalizerThread") == 0;
    char *name = java_thread_name(thread);
    bool is_cleaner = strcmp(name, "Common-Cleaner") == 0;
    free(name);
    return is_cleaner;
}

static bool put_off(Object *thread, bool even_if_needed) {
    leaf_lock(&deferred.lock);
    bool accepted = (even_if_needed || !deferred.needed) && deferred.count < SERVICE_LIMIT;
    if (accepted)
        deferred.threads[deferred.count++] = thread;
    leaf_unlock(&deferred.lock);
    return accepted;
}

bool services_defer(Object *thread) {
    if (!is_service(thread))
        return false;
    java_thread_set_alive(thread, NULL); /* First, since another thread may wake it as soon as it is listed. */
    return put_off(thread, false);
}

static Object *take_deferred(void) {
    leaf_lock(&deferred.lock);
    deferred.needed = true;
    Object *thread = deferred.count > 0 ? deferred.threads[--deferred.count] : NULL;
    leaf_unlock(&deferred.lock);
    return thread;
}

void services_wake(Thread *self) {
    Object *thread = NULL;
    KEEP(self, thread);
    while ((thread = take_deferred()) != NULL) {
        if (thread_launch(self, thread, NULL, thread_call_run) != 0) {
            put_off(thread, true); /* The next need tries again. */
            return;
        }
    }
}

void services_wake_for(Thread *self, const Object *thread) {
    if (java_thread_record(thread) == NULL && java_thread_is_alive(thread))
        services_wake(self);
}

Thread *services_running_record(Thread *self, Object *thread) {
    KEEP(self, thread);
    services_wake_for(self, thread);
    return java_thread_record(thread);
}

void services_list_threads(Thread *self, RootList *threads) {
    services_wake(self);
    inspect_live_threads(threads);
}

Array *services_all_threads(Thread *self) {
    RootList threads;
    root_list_open(self, &threads);
    services_list_threads(self, &threads);
    Array *array = root_list_to_array(self, &threads, known_class(&java_thread_class));
    root_list_close(&threads);
    return array;
}
