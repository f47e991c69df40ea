#include "vm/classes/dispatch.h"

#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"

/* A table of `capacity` starting places holds at most half as many entries, so probing stays within this length and
 * leaves its last entry empty. */
static size_t table_length(size_t capacity) { return capacity + capacity / 2; }

static bool insert(DispatchEntry *table, uint32_t mask, const Method *declared, Code *code) {
    DispatchEntry *entry = table + (dispatch_hash(declared) & mask);
    for (; entry->declared != NULL; entry++)
        if (entry->declared == declared)
            return false;
    entry->code = code;
    atomic_store_explicit(&entry->declared, declared, memory_order_release);
    return true;
}

static void grow(Class *class) {
    enum { FIRST_CAPACITY = 8 };
    const DispatchEntry *old = class->dispatch;
    size_t old_capacity = class->dispatch_mask + 1;
    size_t capacity = old_capacity < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * old_capacity;
    DispatchEntry *table = arena_allocate(&class->home->arena, table_length(capacity) * sizeof *table);
    for (size_t i = 0; i < table_length(old_capacity); i++)
        if (old[i].declared != NULL)
            insert(table, capacity - 1, old[i].declared, old[i].code);
    atomic_store_explicit(&class->dispatch, table, memory_order_release);
    atomic_store_explicit(&class->dispatch_mask, capacity - 1, memory_order_release);
}

void dispatch_remember(Class *receiver, const Method *declared, Code *code) {
    classes_lock();
    if (2 * (receiver->dispatch_count + 1) > receiver->dispatch_mask + 1)
        grow(receiver);
    receiver->dispatch_count += insert(receiver->dispatch, receiver->dispatch_mask, declared, code);
    classes_unlock();
}

/* Returns NULL. `selected` may be NULL. */
static Method *throw_abstract(Thread *self, const Class *receiver, const Method *declared, const Method *selected) {
    Buffer text = {0};
    buffer_printf(&text, "Receiver class %s does not define or inherit an implementation of the resolved method '%s",
                  class_java_name(receiver), declared->access & ACC_ABSTRACT ? "abstract " : "");
    descriptor_print_method(&text, NULL, declared->name, declared->descriptor);
    buffer_printf(&text, "' of %s %s.", class_kind_name(declared->class), class_java_name(declared->class));
    if (selected != NULL && selected != declared) {
        buffer_append_text(&text, " Selected method is 'abstract ");
        method_describe(&text, selected);
        buffer_append_text(&text, "'.");
    }
    throw_buffer(self, "java/lang/AbstractMethodError", &text);
    return NULL;
}

Method *dispatch_select_default(Thread *self, const Class *receiver, const Method *declared) {
    InterfaceMethods found = class_interface_methods(receiver, declared->name, declared->descriptor);
    if (found.concrete == NULL)
        return throw_abstract(self, receiver, declared, NULL);
    if (found.second_concrete == NULL)
        return found.concrete;
    throw_new(self, "java/lang/IncompatibleClassChangeError", "Conflicting default methods: %s.%s %s.%s",
              found.concrete->class->name, declared->name, found.second_concrete->class->name, declared->name);
    return NULL;
}

/* The lowest method in the receiver's superclasses that can override `declared` (JVMS 5.4.5). A package-private method
 * is overridden from another package only through a public or protected one of its own package. */
static Method *select_from_classes(const Class *receiver, const Method *declared) {
    Method *lowest = NULL, *lowest_in_package = NULL;
    for (const Class *class = receiver; class != NULL; class = class->super) {
        Method *method = class_overridable_method(class, declared->name, declared->descriptor);
        if (method == NULL)
            continue;
        if (lowest == NULL)
            lowest = method;
        if (declared->access & (ACC_PUBLIC | ACC_PROTECTED))
            return lowest;
        if (class_same_package(class, declared->class)) {
            if (method->access & (ACC_PUBLIC | ACC_PROTECTED))
                return lowest;
            if (lowest_in_package == NULL)
                lowest_in_package = method;
        }
        if (method == declared)
            break;
    }
    return lowest_in_package;
}

bool dispatch_check_interface(Thread *self, const Class *receiver, const Class *named) {
    if (!class_is_interface(named) || class_is_subtype(receiver, named))
        return true;
    throw_new(self, "java/lang/IncompatibleClassChangeError", "Class %s does not implement the requested interface %s",
              class_java_name(receiver), class_java_name(named));
    return false;
}

Method *dispatch_select(Thread *self, Class *receiver, Method *declared) {
    if (!dispatch_check_interface(self, receiver, declared->class))
        return NULL;
    if (declared->access & (ACC_PRIVATE | ACC_STATIC))
        return declared;
    Method *selected = select_from_classes(receiver, declared);
    if (selected == NULL)
        return dispatch_select_default(self, receiver, declared);
    if (class_is_interface(declared->class) && !(selected->access & ACC_PUBLIC)) {
        Buffer text = {0};
        buffer_append_char(&text, '\'');
        descriptor_print_method(&text, receiver->name, selected->name, selected->descriptor);
        buffer_append_char(&text, '\'');
        throw_buffer(self, "java/lang/IllegalAccessError", &text);
        return NULL;
    }
    return selected->access & ACC_ABSTRACT ? throw_abstract(self, receiver, declared, selected) : selected;
}
