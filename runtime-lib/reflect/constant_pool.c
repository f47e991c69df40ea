/* jdk.internal.reflect.ConstantPool, through which Java parses annotations. Its token for a pool is the class's mirror.
 * Indices come from unchecked attribute bytes, so each is checked here. */
#include "classfile/constants.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/loader.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

/* Sets of tags. */
enum {
    METHOD_TAGS = 1 << CONSTANT_METHODREF | 1 << CONSTANT_INTERFACE_METHODREF,
    MEMBER_TAGS = METHOD_TAGS | 1 << CONSTANT_FIELDREF,
    ANY_TAG = -1,
};

/* The class's file if the entry has one of `tags`; else NULL, after throwing. */
static const ClassFile *file_with(Thread *self, const Object *mirror, int32_t index, int tags) {
    const ClassFile *file = mirror_class(mirror)->file;
    if (index <= 0 || index >= file->constant_count)
        throw_new(self, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
    else if (!(tags & 1 << constant_tag(file, index)))
        throw_new(self, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    return self->exception == NULL ? file : NULL;
}

static int32_t ConstantPool_getSize(Thread *self, Object *pool, Object *mirror) {
    return mirror_class(mirror)->file->constant_count;
}

static int8_t ConstantPool_getTagAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, ANY_TAG);
    return file != NULL ? (int8_t)constant_tag(file, index) : 0;
}

static int32_t ConstantPool_getIntAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_INTEGER);
    return file != NULL ? constant_integer(file, index) : 0;
}

static int64_t ConstantPool_getLongAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_LONG);
    return file != NULL ? constant_long(file, index) : 0;
}

static float ConstantPool_getFloatAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_FLOAT);
    return file != NULL ? constant_float(file, index) : 0;
}

static double ConstantPool_getDoubleAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_DOUBLE);
    return file != NULL ? constant_double(file, index) : 0;
}

static Object *ConstantPool_getUTF8At(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_UTF8);
    return file != NULL ? string_new(self, constant_utf8(file, index)) : NULL;
}

static Object *ConstantPool_getStringAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_STRING);
    return file != NULL ? string_literal(self, constant_string(file, index)) : NULL;
}

static int32_t ConstantPool_getClassRefIndexAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, MEMBER_TAGS);
    return file != NULL ? constant_member(file, index).owner_index : 0;
}

static int32_t ConstantPool_getNameAndTypeRefIndexAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, MEMBER_TAGS | 1 << CONSTANT_INVOKE_DYNAMIC);
    return file != NULL ? bytes_u2(constant_body(file, index) + 2) : 0;
}

static Array *strings_new(Thread *self, const Symbol *texts, int32_t count) {
    Array *strings = array_new_of(self, known_class(&string_class), count);
    KEEP(self, strings);
    for (int32_t i = 0; strings != NULL && i < count; i++)
        if (!fill_element(self, &strings, i, string_new(self, texts[i])))
            return NULL;
    return strings;
}

static Array *ConstantPool_getMemberRefInfoAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, MEMBER_TAGS);
    if (file == NULL)
        return NULL;
    MemberConstant entry = constant_member(file, index);
    return strings_new(self, (Symbol[]){entry.owner, entry.name, entry.descriptor}, 3);
}

static Array *ConstantPool_getNameAndTypeRefInfoAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_NAME_AND_TYPE);
    if (file == NULL)
        return NULL;
    NameAndType entry = constant_name_and_type(file, index);
    return strings_new(self, (Symbol[]){entry.name, entry.descriptor}, 2);
}

static Class *class_at(Thread *self, const Object *mirror, int32_t index, bool load) {
    const ClassFile *file = file_with(self, mirror, index, 1 << CONSTANT_CLASS);
    if (file == NULL)
        return NULL;
    Class *user = mirror_class(mirror);
    return load ? resolve_class(self, user, (uint16_t)index)
                : loader_find_loaded(user->loader, constant_class_name(file, index));
}

static Object *member_at(Thread *self, const Object *mirror, int32_t index, int tags, bool load) {
    const ClassFile *file = file_with(self, mirror, index, tags);
    if (file == NULL)
        return NULL;
    MemberConstant entry = constant_member(file, index);
    Class *owner = class_at(self, mirror, entry.owner_index, load);
    if (owner == NULL)
        return NULL;
    Method *method = tags == METHOD_TAGS ? class_find_method(owner, entry.name, entry.descriptor) : NULL;
    if (method != NULL)
        return member_reflect_method(self, method);
    Field *field = class_find_field(owner, entry.name, entry.descriptor);
    if (field != NULL && field->info != NULL)
        return member_reflect_field(self, field);
    throw_new(self, "java/lang/RuntimeException", "Unable to look up %s in target class",
              tags == METHOD_TAGS ? "method" : "field");
    return NULL;
}

static Object *ConstantPool_getClassAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return mirror_or_null(self, class_at(self, mirror, index, true));
}

static Object *ConstantPool_getClassAtIfLoaded(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return mirror_or_null(self, class_at(self, mirror, index, false));
}

static Object *ConstantPool_getMethodAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return member_at(self, mirror, index, METHOD_TAGS, true);
}

static Object *ConstantPool_getMethodAtIfLoaded(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return member_at(self, mirror, index, METHOD_TAGS, false);
}

static Object *ConstantPool_getFieldAt(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return member_at(self, mirror, index, 1 << CONSTANT_FIELDREF, true);
}

static Object *ConstantPool_getFieldAtIfLoaded(Thread *self, Object *pool, Object *mirror, int32_t index) {
    return member_at(self, mirror, index, 1 << CONSTANT_FIELDREF, false);
}

NATIVES(ConstantPool_natives, "jdk/internal/reflect/ConstantPool", {"getSize0", NULL, ConstantPool_getSize},
        {"getTagAt0", NULL, ConstantPool_getTagAt}, {"getIntAt0", NULL, ConstantPool_getIntAt},
        {"getLongAt0", NULL, ConstantPool_getLongAt}, {"getFloatAt0", NULL, ConstantPool_getFloatAt},
        {"getDoubleAt0", NULL, ConstantPool_getDoubleAt}, {"getUTF8At0", NULL, ConstantPool_getUTF8At},
        {"getStringAt0", NULL, ConstantPool_getStringAt},
        {"getClassRefIndexAt0", NULL, ConstantPool_getClassRefIndexAt},
        {"getNameAndTypeRefIndexAt0", NULL, ConstantPool_getNameAndTypeRefIndexAt},
        {"getMemberRefInfoAt0", NULL, ConstantPool_getMemberRefInfoAt},
        {"getNameAndTypeRefInfoAt0", NULL, ConstantPool_getNameAndTypeRefInfoAt},
        {"getClassAt0", NULL, ConstantPool_getClassAt}, {"getClassAtIfLoaded0", NULL, ConstantPool_getClassAtIfLoaded},
        {"getMethodAt0", NULL, ConstantPool_getMethodAt},
        {"getMethodAtIfLoaded0", NULL, ConstantPool_getMethodAtIfLoaded},
        {"getFieldAt0", NULL, ConstantPool_getFieldAt}, {"getFieldAtIfLoaded0", NULL, ConstantPool_getFieldAtIfLoaded});
