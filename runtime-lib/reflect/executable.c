/* java.lang.reflect.Executable and Field: the attributes that Java fetches only when asked. */
#include "classfile/constants.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

static KnownClass parameter_class = {.name = "java/lang/reflect/Parameter"};

static Object *parameter_new(Thread *self, Object *executable, int index, MethodParameter entry) {
    const ClassFile *file = member_method_of(executable)->class->file;
    if (entry.name_index != 0 && constant_tag(file, entry.name_index) != CONSTANT_UTF8) {
        throw_new(self, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
        return NULL;
    }
    Symbol name = entry.name_index != 0 ? constant_utf8(file, entry.name_index) : NULL;
    KEEP(self, executable);
    Object *parameter = object_new_known(self, &parameter_class);
    KEEP(self, parameter);
    bool filled = fill_field(self, &parameter, "executable", executable) &&
                  fill_field(self, &parameter, "name", string_new(self, name)) &&
                  fill_int_field(&parameter, "modifiers", entry.access) && fill_int_field(&parameter, "index", index);
    return filled ? parameter : NULL;
}

static Array *Executable_getParameters(Thread *self, Object *executable) {
    const Method *method = member_method_of(executable);
    Reader entries;
    int count = method_info_parameters(method->class->file, method->info, &entries);
    if (count < 0)
        return NULL;
    KEEP(self, executable);
    Array *parameters = array_new_of(self, known_class(&parameter_class), count);
    KEEP(self, parameters);
    for (int i = 0; parameters != NULL && i < count; i++)
        if (!fill_element(self, &parameters, i, parameter_new(self, executable, i, method_parameter_next(&entries))))
            return NULL;
    return parameters;
}

static Array *Executable_getTypeAnnotationBytes(Thread *self, Object *executable) {
    const Method *method = member_method_of(executable);
    return attribute_bytes(self, method->class, method->info->attributes, ATTRIBUTE_TYPE_ANNOTATIONS);
}

static Array *Field_getTypeAnnotationBytes(Thread *self, Object *reflected) {
    const Field *field = member_field_of(reflected);
    return attribute_bytes(self, field->class, field->info->attributes, ATTRIBUTE_TYPE_ANNOTATIONS);
}

NATIVES(Executable_natives, "java/lang/reflect/Executable", {"getParameters0", NULL, Executable_getParameters},
        {"getTypeAnnotationBytes0", NULL, Executable_getTypeAnnotationBytes});
NATIVES(Field_natives, "java/lang/reflect/Field", {"getTypeAnnotationBytes0", NULL, Field_getTypeAnnotationBytes});
