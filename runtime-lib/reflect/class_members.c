/* java.lang.Class: the fields, methods, constructors and record components that a class declares, in file order. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <string.h>

static bool field_is_listed(const Field *field, bool public_only) {
    return field->info != NULL && (!public_only || (field->access & ACC_PUBLIC));
}

static Array *Class_getDeclaredFields(Thread *self, Object *mirror, bool public_only) {
    static KnownClass field_class = {.name = "java/lang/reflect/Field"};
    Class *class = mirror_class(mirror);
    if (class->file != NULL && !class_link(self, class))
        return NULL;
    int32_t count = 0;
    for (uint32_t i = 0; i < class->field_count; i++)
        count += field_is_listed(&class->fields[i], public_only);
    Array *fields = array_new_of(self, known_class(&field_class), count);
    KEEP(self, fields);
    for (uint32_t i = 0, filled = 0; fields != NULL && i < class->field_count; i++)
        if (field_is_listed(&class->fields[i], public_only) &&
            !fill_element(self, &fields, filled++, member_reflect_field(self, &class->fields[i])))
            return NULL;
    return fields;
}

static bool method_is_listed(const Method *method, bool public_only, bool constructors) {
    bool right_kind = constructors ? strcmp(method->name, "<init>") == 0 : method->name[0] != '<';
    return right_kind && (!public_only || (method->access & ACC_PUBLIC));
}

static Array *declared_executables(Thread *self, Class *class, bool public_only, bool constructors) {
    static KnownClass method_class = {.name = "java/lang/reflect/Method"};
    static KnownClass constructor_class = {.name = "java/lang/reflect/Constructor"};
    if (class->file != NULL && !class_link(self, class))
        return NULL;
    int32_t count = 0;
    for (uint32_t i = 0; i < class->method_count; i++)
        count += method_is_listed(&class->methods[i], public_only, constructors);
    Array *methods = array_new_of(self, known_class(constructors ? &constructor_class : &method_class), count);
    KEEP(self, methods);
    for (uint32_t i = 0, filled = 0; methods != NULL && i < class->method_count; i++)
        if (method_is_listed(&class->methods[i], public_only, constructors) &&
            !fill_element(self, &methods, filled++, member_reflect_method(self, &class->methods[i])))
            return NULL;
    return methods;
}

static Array *Class_getDeclaredMethods(Thread *self, Object *mirror, bool public_only) {
    return declared_executables(self, mirror_class(mirror), public_only, false);
}

static Array *Class_getDeclaredConstructors(Thread *self, Object *mirror, bool public_only) {
    return declared_executables(self, mirror_class(mirror), public_only, true);
}

static KnownClass component_class = {.name = "java/lang/reflect/RecordComponent"};

static Object *component_accessor(Thread *self, Class *record, RecordComponentInfo info) {
    Buffer descriptor = {0};
    buffer_printf(&descriptor, "()%s", info.descriptor);
    Method *accessor = class_declared_method(record, info.name,
                                             symbol_hold(record->file->symbols, descriptor.data, descriptor.length));
    buffer_free(&descriptor);
    return accessor != NULL ? member_reflect_method(self, accessor) : NULL;
}

static Object *component_new(Thread *self, Class *record, RecordComponentInfo info) {
    Object *component = object_new_known(self, &component_class);
    KEEP(self, component);
    bool filled =
        component != NULL && fill_field(self, &component, "clazz", class_mirror(self, record)) &&
        fill_field(self, &component, "name", string_literal(self, info.name)) &&
        fill_field(self, &component, "type", mirror_or_null(self, type_load(self, record, info.descriptor))) &&
        fill_field(self, &component, "accessor", component_accessor(self, record, info)) &&
        fill_field(self, &component, "signature",
                   string_new(self, attribute_signature(record->file, info.attributes))) &&
        fill_field(self, &component, "annotations",
                   attribute_bytes(self, record, info.attributes, ATTRIBUTE_ANNOTATIONS)) &&
        fill_field(self, &component, "typeAnnotations",
                   attribute_bytes(self, record, info.attributes, ATTRIBUTE_TYPE_ANNOTATIONS));
    return filled ? component : NULL;
}

static Array *Class_getRecordComponents(Thread *self, Object *mirror) {
    Class *record = mirror_class(mirror);
    if (!class_is_record(record))
        return NULL;
    Reader entries;
    int count = classfile_record_components(record->file, &entries);
    Array *components = array_new_of(self, known_class(&component_class), count);
    KEEP(self, components);
    for (int i = 0; components != NULL && i < count; i++)
        if (!fill_element(self, &components, i,
                          component_new(self, record, record_component_next(record->file, &entries))))
            return NULL;
    return components;
}

NATIVES(Class_member_natives, "java/lang/Class", {"getDeclaredFields0", NULL, Class_getDeclaredFields},
        {"getDeclaredMethods0", NULL, Class_getDeclaredMethods},
        {"getDeclaredConstructors0", NULL, Class_getDeclaredConstructors},
        {"getRecordComponents0", NULL, Class_getRecordComponents});
