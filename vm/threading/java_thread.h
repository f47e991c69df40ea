/* vm/threading/java_thread.h: the link between a java.lang.Thread and its record. The field `eetop` holds the record's
 * address while the thread is alive, which is also how Java's isAlive knows. Nothing here reaches a safepoint. */
#pragma once

#include "vm/classes/known.h"

typedef enum { JAVA_THREAD_STATUS, JAVA_THREAD_DAEMON, JAVA_THREAD_PRIORITY, JAVA_THREAD_STACK_SIZE } ThreadAttribute;

/* What differs between class libraries. runtime-lib/threads fills it in. */
typedef struct {
    /* The address of the field, or NULL if the constructor has not yet made a place for it. */
    void *(*attribute)(Object *thread, ThreadAttribute attribute);
    /* Runs the constructor of a thread that the VM starts or attaches. NULL is the main group, or a numbered name. */
    void (*construct)(Thread *self, Object *thread, Object *group, const char *name);
    bool (*is_virtual)(const Object *thread);
} ThreadLibrary;

extern ThreadLibrary thread_library;
extern KnownClass java_thread_class;

/* NULL unless the thread is running. The pointer is good until the caller's next safepoint. */
Thread *java_thread_record(const Object *thread);
bool java_thread_is_alive(const Object *thread);
/* Without a record, the thread only looks alive until it is given one. */
void java_thread_set_alive(Object *thread, Thread *record);
void java_thread_set_terminated(Object *thread);

int64_t java_thread_id(const Object *thread);
bool java_thread_is_daemon(Object *thread);
void java_thread_set_daemon(Object *thread, bool daemon);
int32_t java_thread_priority(Object *thread);
int64_t java_thread_stack_size(Object *thread);
char *java_thread_name(const Object *thread); /* The caller frees it. */
void java_thread_copy_name(const Object *thread, Thread *record);
void java_thread_set_interrupted(Object *thread);

/* The ThreadHooks of the same names. */
bool java_thread_interrupted(NativeThread *native, bool clear);
void java_thread_state_changed(NativeThread *native, uint32_t state);
