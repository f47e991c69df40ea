#include "vm/threading/root_list.h"

#include "vm/heap/heap.h"

void root_list_open(Thread *self, RootList *list) {
    list->storage = (Buffer){0};
    list->handle = handle_open(self, &list->handle, NULL, 0);
}

void root_list_close(RootList *list) {
    handle_close(&list->handle);
    buffer_free(&list->storage);
}

void root_list_add(RootList *list, Object *object) {
    buffer_append(&list->storage, &object, sizeof(Object *));
    list->handle.variable = (Object **)list->storage.data;
    list->handle.count++;
}

Array *root_list_to_array(Thread *self, const RootList *list, Class *component) {
    Array *array = array_new_of(self, component, (int32_t)root_list_length(list));
    for (size_t i = 0; array != NULL && i < root_list_length(list); i++)
        array_references(array)[i] = root_list_items(list)[i];
    return array;
}
