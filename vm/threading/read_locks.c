#include "vm/threading/read_locks.h"

#include "vm/classes/known.h"
#include <string.h>

static const char lock_class[] = "java/util/concurrent/locks/ReentrantReadWriteLock$Sync";

/* The queue's classes differ between JDK versions, and the names of their fields do not. */
static Object *follow(const Object *object, const char *name) {
    if (object == NULL)
        return NULL;
    const Field *field = NULL;
    for (const Class *class = object->class; field == NULL; class = class->super)
        field = class_declared_field(class, symbol_intern(name), NULL);
    return value_load(field_address(object, field), 'L').ref;
}

Object *read_lock_first_writer(const Object *blocker) {
    if (blocker == NULL || blocker->class->super == NULL || strcmp(blocker->class->super->name, lock_class) != 0)
        return NULL;
    const Object *node = follow(follow(blocker, "head"), "next");
    return node != NULL && strstr(node->class->name, "$SharedNode") == NULL ? follow(node, "waiter") : NULL;
}

static Object *thread_local_value(const Object *thread, const Object *key) {
    static KnownField locals = {.class = "java/lang/Thread", .name = "threadLocals"};
    static KnownField referent = {.class = "java/lang/ref/Reference", .name = "referent"};
    const Array *table = (Array *)follow(field_get(thread, &locals).ref, "table");
    for (int32_t i = 0; table != NULL && i < table->length; i++) {
        const Object *entry = array_references(table)[i];
        if (entry != NULL && field_get(entry, &referent).ref == key)
            return follow(entry, "value");
    }
    return NULL;
}

bool read_lock_is_held_by(const Object *lock, const Object *thread) {
    static KnownField first_reader = {.class = lock_class, .name = "firstReader"};
    static KnownField holds = {.class = lock_class, .name = "readHolds"};
    static KnownField count = {.class = "java/util/concurrent/locks/ReentrantReadWriteLock$Sync$HoldCounter",
                               .name = "count"};
    if (field_get(lock, &first_reader).ref == thread)
        return true;
    const Object *counter = thread_local_value(thread, field_get(lock, &holds).ref);
    return counter != NULL && field_get(counter, &count).i > 0;
}
