#include "vm/threading/java_thread.h"

#include "vm/java_string.h"
#include <stdlib.h>

ThreadLibrary thread_library;
KnownClass java_thread_class = {.name = "java/lang/Thread"};

static KnownField eetop_field = {.class = "java/lang/Thread", .name = "eetop"};
static KnownField interrupted_field = {.class = "java/lang/Thread", .name = "interrupted"};
static KnownField name_field = {.class = "java/lang/Thread", .name = "name"};
static KnownField id_field = {.class = "java/lang/Thread", .name = "tid"};

enum { EETOP_NOT_ALIVE, EETOP_NO_RECORD };

/* An interrupter stores the flag and then loads `eetop`; a new thread stores `eetop` and then loads the flag. All four
 * are seq_cst, so either the thread is woken or it sees the flag before it blocks. */
static _Atomic uintptr_t *eetop(const Object *thread) { return object_at(thread, known_field(&eetop_field)->offset); }

static _Atomic bool *interrupt_flag(const Object *thread) {
    return object_at(thread, known_field(&interrupted_field)->offset);
}

static _Atomic uint32_t *status(Object *thread) { return thread_library.attribute(thread, JAVA_THREAD_STATUS); }

Thread *java_thread_record(const Object *thread) {
    uintptr_t value = atomic_load(eetop(thread));
    return value > EETOP_NO_RECORD ? (Thread *)value : NULL;
}

bool java_thread_is_alive(const Object *thread) { return atomic_load(eetop(thread)) != EETOP_NOT_ALIVE; }

void java_thread_set_alive(Object *thread, Thread *record) {
    atomic_store(eetop(thread), record != NULL ? (uintptr_t)record : EETOP_NO_RECORD);
    uint32_t unstarted = 0; /* The starter may come second, when the thread is already waiting for something. */
    atomic_compare_exchange_strong(status(thread), &unstarted, THREAD_ALIVE | THREAD_RUNNABLE);
}

void java_thread_set_terminated(Object *thread) {
    atomic_store(status(thread), THREAD_TERMINATED);
    atomic_store(eetop(thread), EETOP_NOT_ALIVE);
}

int64_t java_thread_id(const Object *thread) { return field_get(thread, &id_field).j; }

bool java_thread_is_daemon(Object *thread) {
    return value_load(thread_library.attribute(thread, JAVA_THREAD_DAEMON), 'Z').i;
}

void java_thread_set_daemon(Object *thread, bool daemon) {
    value_store(thread_library.attribute(thread, JAVA_THREAD_DAEMON), 'Z', slot_int(daemon));
}

int32_t java_thread_priority(Object *thread) {
    return value_load(thread_library.attribute(thread, JAVA_THREAD_PRIORITY), 'I').i;
}

int64_t java_thread_stack_size(Object *thread) {
    return value_load(thread_library.attribute(thread, JAVA_THREAD_STACK_SIZE), 'J').j;
}

char *java_thread_name(const Object *thread) { return string_to_text(field_get(thread, &name_field).ref); }

void java_thread_copy_name(const Object *thread, Thread *record) {
    char *name = java_thread_name(thread);
    thread_set_name(&record->native, name);
    free(name);
}

void java_thread_set_interrupted(Object *thread) { atomic_store(interrupt_flag(thread), true); }

bool java_thread_interrupted(NativeThread *native, bool clear) {
    Object *thread = ((Thread *)native)->object, *current = value_load(&((Thread *)native)->current, 'L').ref;
    /* The library copies a virtual thread's flag to its carrier. Any other fiber has only its own. */
    if (current != thread && current != NULL && !thread_library.is_virtual(current))
        thread = current;
    if (thread == NULL || !atomic_load(interrupt_flag(thread)))
        return false;
    if (clear)
        atomic_store(interrupt_flag(thread), false);
    return true;
}

void java_thread_state_changed(NativeThread *native, uint32_t state) {
    Object *thread = ((Thread *)native)->object;
    if (thread != NULL && java_thread_is_alive(thread))
        atomic_store_explicit(status(thread), state, memory_order_release); /* For Thread.getState's volatile read. */
}
