#include "runtime-lib/reflect/mirrors.h"

#include "classfile/constants.h"
#include "vm/classes/loader.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

Class *type_load(Thread *self, const Class *user, const char *type) {
    return loader_require_type(self, user->loader, type, (size_t)(descriptor_skip(type) - type));
}

bool signature_load(Thread *self, const Class *user, const char *descriptor, Signature *signature) {
    signature->count = 0;
    const char *type = descriptor + 1;
    for (; *type != ')'; type = descriptor_skip(type)) {
        Class *parameter = type_load(self, user, type);
        if (parameter == NULL)
            return false;
        signature->parameters[signature->count++] = parameter;
    }
    signature->result = type_load(self, user, type + 1);
    return signature->result != NULL;
}

Object *mirror_or_null(Thread *self, Class *class) { return class != NULL ? class_mirror(self, class) : NULL; }

Array *mirrors_new(Thread *self, Class *const *classes, size_t count) {
    Array *mirrors = array_new_of(self, known_class(&class_class), (int32_t)count);
    KEEP(self, mirrors);
    for (size_t i = 0; mirrors != NULL && i < count; i++)
        if (!fill_element(self, &mirrors, i, class_mirror(self, classes[i])))
            return NULL;
    return mirrors;
}

Array *attribute_bytes(Thread *self, const Class *class, Attributes attributes, AttributeKind kind) {
    Span body = attribute_find(class->file, attributes, kind);
    return body.data != NULL ? array_new_bytes(self, body.data, body.length) : NULL;
}

bool class_own_inner_entry(const Class *class, InnerClass *entry) {
    if (class->file == NULL)
        return false;
    Reader entries;
    for (unsigned left = classfile_inner_classes(class->file, &entries); left > 0; left--) {
        *entry = inner_class_next(class->file, &entries);
        if (constant_class_name(class->file, entry->inner_class) == class->file->name)
            return true;
    }
    return false;
}

/* A class that was defined with a domain got its mirror at once. */
Object *class_protection_domain(const Class *class) {
    static KnownField domain = {.class = "java/lang/Class", .name = "protectionDomain"};
    while (class_is_array(class))
        class = class->component;
    Object *mirror = atomic_load(&class->mirror);
    return mirror != NULL ? field_get(mirror, &domain).ref : NULL;
}

Object *object_new_known(Thread *self, KnownClass *class) {
    return class_initialize(self, known_class(class)) ? object_new(self, known_class(class)) : NULL;
}

static void store_named(Object *holder, const char *name, Slot value) {
    const Field *field = class_declared_field(holder->class, symbol_intern(name), NULL);
    value_store(object_at(holder, field->offset), field->kind, value);
}

bool fill_field(Thread *self, Object **holder, const char *name, const void *value) {
    if (self->exception != NULL)
        return false;
    store_named(*holder, name, slot_ref(value));
    return true;
}

bool fill_int_field(Object **holder, const char *name, int32_t value) {
    store_named(*holder, name, slot_int(value));
    return true;
}

bool fill_element(Thread *self, Array **holder, size_t index, const void *value) {
    if (self->exception != NULL)
        return false;
    array_references(*holder)[index] = (Object *)value;
    return true;
}

bool fill_text_if_null(Thread *self, Object **holder, KnownField *field, Symbol text) {
    if (field_get(*holder, field).ref != NULL)
        return true;
    Object *string = string_literal(self, text);
    field_set(*holder, field, slot_ref(string));
    return string != NULL;
}
