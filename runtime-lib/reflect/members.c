#include "runtime-lib/reflect/members.h"

#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/resolve.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <string.h>

/* The flags that JVMS 4.1, 4.5 and 4.6 define. Others are ignored. */
enum { CLASS_MODIFIERS = 0x7fff & ~ACC_SUPER, FIELD_MODIFIERS = 0x50df, METHOD_MODIFIERS = 0x1dff };

static KnownClass method_class = {.name = "java/lang/reflect/Method"};
static KnownClass constructor_class = {.name = "java/lang/reflect/Constructor"};
static KnownClass field_class = {.name = "java/lang/reflect/Field"};

static Array *exception_types(Thread *self, Method *method) {
    IndexList list = method_info_exceptions(method->class->file, method->info);
    Array *types = array_new_of(self, known_class(&class_class), list.count);
    KEEP(self, types);
    for (unsigned i = 0; types != NULL && i < list.count; i++) {
        Class *type = resolve_class(self, method->class, index_list_get(list, i));
        if (!fill_element(self, &types, i, mirror_or_null(self, type)))
            return NULL;
    }
    return types;
}

/* The fields that Method, Constructor and Field all have. */
static bool fill_member(Thread *self, Object **member, Class *class, ptrdiff_t slot, int32_t modifiers,
                        Attributes attributes) {
    return *member != NULL && fill_int_field(member, "slot", (int32_t)slot) &&
           fill_int_field(member, "modifiers", modifiers) &&
           fill_field(self, member, "clazz", class_mirror(self, class)) &&
           fill_field(self, member, "signature", string_new(self, attribute_signature(class->file, attributes))) &&
           fill_field(self, member, "annotations", attribute_bytes(self, class, attributes, ATTRIBUTE_ANNOTATIONS));
}

Object *member_reflect_method(Thread *self, Method *method) {
    Class *class = method->class;
    Attributes attributes = method->info->attributes;
    Signature signature;
    if (!signature_load(self, class, method->descriptor, &signature))
        return NULL;
    bool constructor = strcmp(method->name, "<init>") == 0;
    Object *member = object_new_known(self, constructor ? &constructor_class : &method_class);
    KEEP(self, member);
    bool filled =
        fill_member(self, &member, class, method - class->methods, method->access & METHOD_MODIFIERS, attributes) &&
        fill_field(self, &member, "parameterTypes", mirrors_new(self, signature.parameters, signature.count)) &&
        fill_field(self, &member, "exceptionTypes", exception_types(self, method)) &&
        fill_field(self, &member, "parameterAnnotations",
                   attribute_bytes(self, class, attributes, ATTRIBUTE_PARAMETER_ANNOTATIONS));
    if (filled && !constructor)
        filled = fill_field(self, &member, "name", string_literal(self, method->name)) &&
                 fill_field(self, &member, "returnType", class_mirror(self, signature.result)) &&
                 fill_field(self, &member, "annotationDefault",
                            attribute_bytes(self, class, attributes, ATTRIBUTE_ANNOTATION_DEFAULT));
    return filled ? member : NULL;
}

Object *member_reflect_field(Thread *self, Field *field) {
    Class *class = field->class;
    Object *member = object_new_known(self, &field_class);
    KEEP(self, member);
    bool filled = fill_member(self, &member, class, field - class->fields, field->access & FIELD_MODIFIERS,
                              field->info->attributes) &&
                  fill_field(self, &member, "name", string_literal(self, field->name)) &&
                  fill_field(self, &member, "type", mirror_or_null(self, type_load(self, class, field->descriptor))) &&
                  fill_int_field(&member, "trustedFinal", field_is_trusted_final(field));
    return filled ? member : NULL;
}

Method *member_method_of(const Object *executable) {
    static KnownField owners[] = {{.class = "java/lang/reflect/Constructor", .name = "clazz"},
                                  {.class = "java/lang/reflect/Method", .name = "clazz"}};
    static KnownField slots[] = {{.class = "java/lang/reflect/Constructor", .name = "slot"},
                                 {.class = "java/lang/reflect/Method", .name = "slot"}};
    bool is_method = executable->class == known_class(&method_class);
    Class *class = mirror_class(field_get(executable, &owners[is_method]).ref);
    return &class->methods[field_get(executable, &slots[is_method]).i];
}

Field *member_field_of(const Object *field) {
    static KnownField owner = {.class = "java/lang/reflect/Field", .name = "clazz"};
    static KnownField slot = {.class = "java/lang/reflect/Field", .name = "slot"};
    return &mirror_class(field_get(field, &owner).ref)->fields[field_get(field, &slot).i];
}

bool class_is_record(const Class *class) {
    Reader entries;
    return class->file != NULL && (class->access & ACC_FINAL) && class->super != NULL &&
           strcmp(class->super->name, "java/lang/Record") == 0 &&
           classfile_record_components(class->file, &entries) >= 0;
}

bool field_is_trusted_final(const Field *field) {
    return (field->access & ACC_FINAL) &&
           ((field->access & ACC_STATIC) || field->class->hidden || class_is_record(field->class));
}

int32_t class_modifiers(const Class *class) {
    if (class_is_primitive(class))
        return ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL;
    if (class_is_array(class))
        return (class_modifiers(class->component) & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) | ACC_ABSTRACT |
               ACC_FINAL;
    InnerClass entry;
    return (class_own_inner_entry(class, &entry) ? entry.access : class->access) & CLASS_MODIFIERS;
}
