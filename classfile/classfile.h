/* classfile/classfile.h: a class file (JVMS 4), parsed and checked.
 *  1. The structures point into the file's bytes, which the caller keeps alive and unchanged.
 *  2. Only what every class needs is unpacked. constants.h and attributes.h read the rest on demand.
 *  3. After a successful parse, every index in the pool and in the attributes that attributes.h unpacks names an
 *     entry of the right kind. Code, stack maps and annotations are not checked here.
 *  4. Any number of threads may read a ClassFile at once. */
#pragma once

#include "classfile/arena.h"
#include "classfile/reader.h"
#include "classfile/symbol.h"

enum { CLASSFILE_OLDEST_MAJOR = 45, CLASSFILE_NEWEST_MAJOR = 69, CLASSFILE_PREVIEW_MINOR = 0xffff };

/* The major versions at which rules of the format change. */
enum {
    MAJOR_JAVA_1_4 = 48,
    MAJOR_JAVA_5 = 49,
    MAJOR_JAVA_6 = 50,
    MAJOR_JAVA_7 = 51,
    MAJOR_JAVA_8 = 52,
    MAJOR_JAVA_9 = 53,
    MAJOR_JAVA_11 = 55,
    MAJOR_JAVA_12 = 56,
    MAJOR_JAVA_16 = 60,
    MAJOR_JAVA_17 = 61,
};

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

/* Annotations by which the class library speaks to the VM. The VM decides which classes may use them. */
typedef enum {
    ANNOTATION_HIDDEN = 1,
    ANNOTATION_LAMBDA_FORM_COMPILED = 2,
    ANNOTATION_CALLER_SENSITIVE = 4,
} VmAnnotation;

/* A table of attributes, as it lies in the file from its count on. `start` is NULL for no table. */
typedef struct {
    const uint8_t *start;
} Attributes;

typedef struct FieldInfo {
    Symbol name;
    Symbol descriptor;
    Attributes attributes;
    uint16_t access;
    uint16_t constant_value; /* The pool index of a static field's initial value, or 0. */
} FieldInfo;

typedef struct MethodInfo {
    Symbol name;
    Symbol descriptor;
    Attributes attributes;
    const uint8_t *code; /* NULL if abstract or native. The exception table and Code's attributes follow it. */
    uint16_t code_length;
    uint16_t max_stack;
    uint16_t max_locals;
    uint16_t handler_count;
    uint16_t access;
    uint8_t annotations; /* VmAnnotation bits. */
} MethodInfo;

/* Catches what is thrown at offsets from `start` up to, but not including, `end`. */
typedef struct {
    uint16_t start;
    uint16_t end;
    uint16_t handler;
    uint16_t catch_type; /* A Class constant, or 0 for every exception. */
} ExceptionEntry;

typedef struct ClassFile {
    Symbol name;       /* In internal form: java/lang/String. */
    Symbol super_name; /* NULL for java/lang/Object. */
    Symbol *interfaces;
    FieldInfo *fields;
    MethodInfo *methods;
    uint16_t interface_count;
    uint16_t field_count;
    uint16_t method_count;
    uint16_t access;
    uint16_t major_version;
    uint16_t minor_version;
    uint16_t this_class; /* Pool indices of `name` and `super_name`. */
    uint16_t super_class;
    uint16_t constant_count;   /* Entries are numbered from 1 to constant_count - 1. */
    uint16_t resolvable_count; /* Of the entries that are neither a Utf8 nor a NameAndType. */
    uint16_t bootstrap_count;
    uint8_t *tags; /* A ConstantTag for each entry. */
    /* For each entry, twice its offset in `bytes`, plus one, and in the upper half its constant_ordinal. A Utf8 entry
     * becomes its Symbol at first use. */
    _Atomic uintptr_t *constants;
    const uint8_t **bootstrap_methods;
    Attributes attributes;
    Span bytes;
    SymbolHolder *symbols; /* Holds every symbol that comes from this file. */
} ClassFile;

typedef struct {
    uint16_t newest_major; /* That of the running JDK; 0 means CLASSFILE_NEWEST_MAJOR. */
    bool preview_enabled;
    bool trusted;     /* The JDK's own class: check only that the structure stays inside the bytes. */
    const char *name; /* What messages call the class until its own name is read; may be NULL. */
    SymbolHolder *symbols;
} ClassFileOptions;

typedef struct {
    /* What to throw: java/lang/ClassFormatError, java/lang/UnsupportedClassVersionError, or
     * java/lang/NoClassDefFoundError for a module-info. */
    const char *exception;
    char message[512];
} ClassFileError;

/* Returns NULL, with `error` filled in, for bytes that are not a legal class. */
ClassFile *classfile_parse(Arena *arena, const void *bytes, size_t length, ClassFileOptions options,
                           ClassFileError *error);

static inline ExceptionEntry method_info_handler(const MethodInfo *method, unsigned index) {
    const uint8_t *entry = method->code + method->code_length + 2 + 8 * index;
    return (ExceptionEntry){bytes_u2(entry), bytes_u2(entry + 2), bytes_u2(entry + 4), bytes_u2(entry + 6)};
}

static inline Attributes method_info_code_attributes(const MethodInfo *method) {
    return (Attributes){method->code != NULL ? method->code + method->code_length + 2 + 8 * method->handler_count
                                             : NULL};
}
