/* classfile/constants.h: reads the constant pool (JVMS 4.4).
 * constant_tag takes any index. Every other function must be given an entry of its kind. */
#pragma once

#include "classfile/classfile.h"

typedef enum {
    CONSTANT_INVALID = 0, /* Entry 0, the entry after a Long or Double, and any index past the end. */
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELDREF = 9,
    CONSTANT_METHODREF = 10,
    CONSTANT_INTERFACE_METHODREF = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

/* What a method handle does (JVMS 5.4.3.5). */
typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} MethodHandleKind;

typedef struct {
    Symbol name;
    Symbol descriptor;
} NameAndType;

typedef struct {
    Symbol owner;
    Symbol name;
    Symbol descriptor;
    uint16_t owner_index; /* The Class constant. */
} MemberConstant;

typedef struct {
    MethodHandleKind kind;
    uint16_t member_index;
} MethodHandleConstant;

typedef struct {
    Symbol name;
    Symbol descriptor;
    uint16_t bootstrap_index; /* For classfile_bootstrap_method. */
} DynamicConstant;

static inline ConstantTag constant_tag(const ClassFile *file, unsigned index) {
    return index < file->constant_count ? (ConstantTag)file->tags[index] : CONSTANT_INVALID;
}

bool constant_is_loadable(const ClassFile *file, unsigned index); /* May ldc or a bootstrap method take it? */
/* Its place among the file's `resolvable_count`, for a table that has no room for the other two thirds. */
unsigned constant_ordinal(const ClassFile *file, unsigned index);

Symbol constant_utf8(const ClassFile *file, unsigned index);
Span constant_utf8_bytes(const ClassFile *file, unsigned index); /* The text, without interning it. */
bool constant_utf8_equals(const ClassFile *file, unsigned index, const char *text);

int32_t constant_integer(const ClassFile *file, unsigned index); /* Also the bits of a Float. */
int64_t constant_long(const ClassFile *file, unsigned index);    /* Also the bits of a Double. */
float constant_float(const ClassFile *file, unsigned index);
double constant_double(const ClassFile *file, unsigned index);

Symbol constant_class_name(const ClassFile *file, unsigned index); /* java/lang/String or [I; NULL for index 0. */
Symbol constant_string(const ClassFile *file, unsigned index);
Span constant_string_bytes(const ClassFile *file, unsigned index); /* The text, without interning it. */
Symbol constant_method_type(const ClassFile *file, unsigned index);
NameAndType constant_name_and_type(const ClassFile *file, unsigned index);
MemberConstant constant_member(const ClassFile *file, unsigned index); /* Fieldref, Methodref, InterfaceMethodref. */
MethodHandleConstant constant_method_handle(const ClassFile *file, unsigned index);
DynamicConstant constant_dynamic(const ClassFile *file, unsigned index); /* Dynamic, InvokeDynamic. */

/* The bytes after the tag of any entry but a Utf8. */
const uint8_t *constant_body(const ClassFile *file, unsigned index);
