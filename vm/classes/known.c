#include "vm/classes/known.h"

#include "vm/classes/loader.h"
#include "vm/exceptions.h"

KnownClass object_class = {.name = "java/lang/Object"}, string_class = {.name = "java/lang/String"},
           class_class = {.name = "java/lang/Class"};

Class *known_class_search(KnownClass *known) {
    Class *class = loader_load_boot(symbol_intern(known->name));
    if (class == NULL)
        vm_abort("the JDK has no class %s", known->name);
    atomic_store_explicit(&known->found, class, memory_order_release);
    return class;
}

__attribute__((cold)) static Field *search_field(KnownField *known) {
    Field *field = NULL;
    Symbol name = symbol_intern(known->name);
    for (Class *class = loader_load_boot(symbol_intern(known->class)); class != NULL && field == NULL;
         class = class->super)
        field = class_declared_field(class, name, NULL);
    atomic_store_explicit(&known->found, field, memory_order_release);
    atomic_store_explicit(&known->missing, field == NULL, memory_order_relaxed);
    return field;
}

__attribute__((cold)) static Method *search_method(KnownMethod *known) {
    Class *class = loader_load_boot(symbol_intern(known->class));
    Symbol descriptor = known->descriptor != NULL ? symbol_intern(known->descriptor) : NULL;
    Method *method = class != NULL ? class_find_method(class, symbol_intern(known->name), descriptor) : NULL;
    if (method == NULL || (method->name[0] == '<' && method->class != class)) /* Constructors are not inherited. */
        vm_abort("the JDK has no method %s.%s%s", known->class, known->name, descriptor != NULL ? descriptor : "");
    atomic_store_explicit(&known->found, method, memory_order_release);
    return method;
}

static Field *find_field(KnownField *known) {
    Field *field = atomic_load_explicit(&known->found, memory_order_acquire);
    return field != NULL || known->missing ? field : search_field(known);
}

bool known_field_exists(KnownField *known) { return find_field(known) != NULL; }

Field *known_field_search(KnownField *known) {
    Field *field = find_field(known);
    if (field == NULL)
        vm_abort("the JDK has no field %s.%s", known->class, known->name);
    return field;
}

Method *known_method(KnownMethod *known) {
    Method *method = atomic_load_explicit(&known->found, memory_order_acquire);
    return method != NULL ? method : search_method(known);
}
