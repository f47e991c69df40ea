/* vm/classes/members.c: finds fields and methods by name and descriptor. */
#include "vm/classes/internal.h"

#include <string.h>

/* Up to this many members, a scan is as quick as hashing. */
enum { SCAN_LIMIT = 24 };

/* A class's fields or methods, seen as their names and descriptors alone. */
typedef struct {
    uint8_t *first;
    size_t stride, name_offset;
    uint32_t count;
    _Atomic(uint32_t *) *index; /* Open-addressed; holds positions plus one. */
    Arena *arena;
} Members;

_Static_assert(offsetof(Field, descriptor) == offsetof(Field, name) + sizeof(Symbol) &&
                   offsetof(Method, descriptor) == offsetof(Method, name) + sizeof(Symbol),
               "a member's descriptor follows its name");

static const Symbol *member_key(const Members *members, uint32_t position) {
    return (const Symbol *)(members->first + position * members->stride + members->name_offset);
}

static uint32_t key_hash(Symbol name, Symbol descriptor) {
    return ((uintptr_t)name + 31 * (uintptr_t)descriptor) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

/* Racing threads build equal indices, so either may stay. */
static const uint32_t *members_index(const Members *members, uint32_t mask) {
    uint32_t *index = atomic_load_explicit(members->index, memory_order_acquire);
    if (index != NULL)
        return index;
    index = arena_allocate(members->arena, (mask + 1) * sizeof *index);
    for (uint32_t position = 0; position < members->count; position++) {
        const Symbol *key = member_key(members, position);
        uint32_t place = key_hash(key[0], key[1]) & mask;
        while (index[place] != 0)
            place = (place + 1) & mask;
        index[place] = position + 1;
    }
    atomic_store_explicit(members->index, index, memory_order_release);
    return index;
}

static inline void *members_find(const Members *members, Symbol name, Symbol descriptor) {
    if (members->count <= SCAN_LIMIT || descriptor == NULL) {
        for (uint32_t position = 0; position < members->count; position++) {
            const Symbol *key = member_key(members, position);
            if (key[0] == name && (key[1] == descriptor || descriptor == NULL))
                return members->first + position * members->stride;
        }
        return NULL;
    }
    uint32_t mask = UINT32_MAX >> __builtin_clz(members->count + members->count / 2); /* At most two thirds full. */
    const uint32_t *index = members_index(members, mask);
    for (uint32_t place = key_hash(name, descriptor) & mask; index[place] != 0; place = (place + 1) & mask) {
        const Symbol *key = member_key(members, index[place] - 1);
        if (key[0] == name && key[1] == descriptor)
            return members->first + (index[place] - 1) * members->stride;
    }
    return NULL;
}

Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor) {
    Members methods = {(uint8_t *)class->methods,       sizeof(Method),     offsetof(Method, name), class->method_count,
                       &((Class *)class)->method_index, &class->home->arena};
    return members_find(&methods, name, descriptor);
}

Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor) {
    Members fields = {(uint8_t *)class->fields,       sizeof(Field),      offsetof(Field, name), class->field_count,
                      &((Class *)class)->field_index, &class->home->arena};
    return members_find(&fields, name, descriptor);
}

Method *class_overridable_method(const Class *class, Symbol name, Symbol descriptor) {
    Method *method = class_declared_method(class, name, descriptor);
    return method != NULL && !(method->access & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

static bool interface_has_field(const Class *interface, Symbol name, Symbol descriptor) {
    for (uint32_t i = 0; i < interface->all_interface_count; i++)
        if (class_declared_field(interface->all_interfaces[i], name, descriptor) != NULL)
            return true;
    return class_declared_field(interface, name, descriptor) != NULL;
}

/* The search is depth first. It enters only an interface that will succeed, so diamonds are not walked twice. */
Field *class_find_field(const Class *class, Symbol name, Symbol descriptor) {
    while (class != NULL) {
        Field *field = class_declared_field(class, name, descriptor);
        if (field != NULL && field->info != NULL)
            return field;
        uint32_t i = 0;
        while (i < class->interface_count && !interface_has_field(class->interfaces[i], name, descriptor))
            i++;
        class = i < class->interface_count ? class->interfaces[i] : class->super;
    }
    return NULL;
}

/* Going backwards meets each interface before those that it extends. */
InterfaceMethods class_interface_methods(const Class *class, Symbol name, Symbol descriptor) {
    InterfaceMethods found = {0};
    Table overridden = {0};
    for (uint32_t i = class->all_interface_count; i-- > 0;) {
        const Class *interface = class->all_interfaces[i];
        Method *method = class_overridable_method(interface, name, descriptor);
        if (method == NULL || table_get(&overridden, interface) != NULL)
            continue;
        for (uint32_t j = 0; j < interface->all_interface_count; j++)
            table_put(&overridden, interface->all_interfaces[j], method);
        found.any = method;
        if (!(method->access & ACC_ABSTRACT)) {
            found.second_concrete = found.concrete;
            found.concrete = method;
        }
    }
    table_free(&overridden);
    return found;
}

static bool declares_polymorphic_methods(const Class *class) {
    return class->loader == &boot_loader && (strcmp(class->name, "java/lang/invoke/MethodHandle") == 0 ||
                                             strcmp(class->name, "java/lang/invoke/VarHandle") == 0);
}

bool method_is_signature_polymorphic(const Method *method) {
    return (method->access & ACC_NATIVE) && (method->access & ACC_VARARGS) &&
           declares_polymorphic_methods(method->class);
}

static Method *polymorphic_method(const Class *class, Symbol name) {
    if (!declares_polymorphic_methods(class))
        return NULL;
    Method *method = class_declared_method(class, name, NULL);
    return method != NULL && method_is_signature_polymorphic(method) ? method : NULL;
}

Method *class_find_method(const Class *class, Symbol name, Symbol descriptor) {
    for (const Class *holder = class; holder != NULL; holder = holder->super) {
        Method *method = class_declared_method(holder, name, descriptor);
        if (method == NULL)
            method = polymorphic_method(holder, name);
        if (method == NULL)
            continue;
        /* An interface has only the public instance methods of Object. */
        if (holder == class || !class_is_interface(class) || (method->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC)
            return method;
    }
    InterfaceMethods found = class_interface_methods(class, name, descriptor);
    return found.concrete != NULL ? found.concrete : found.any;
}
