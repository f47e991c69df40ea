/* vm/threading/root_list.h: a handle on a list of references that grows. It lets code that must not allocate, such as
 * a safepoint callback, gather objects for an array that is made later. Like any handle it closes in the reverse order
 * of opening, so no KEEP may follow the opening in the same block. */
#pragma once

#include "classfile/buffer.h"
#include "vm/handle.h"

typedef struct {
    Handle handle;
    Buffer storage;
} RootList;

void root_list_open(Thread *self, RootList *list);
void root_list_close(RootList *list);
void root_list_add(RootList *list, Object *object); /* In guest mode, on any thread. Reaches no safepoint. */
Array *root_list_to_array(Thread *self, const RootList *list, Class *component);

static inline size_t root_list_length(const RootList *list) { return list->handle.count; }
static inline Object **root_list_items(const RootList *list) { return list->handle.variable; }
