/* classfile/attributes.h: reads attributes (JVMS 4.7) when they are asked for, from the file's own bytes.
 * An attribute that is newer than the file's version counts as absent. Absent names are NULL. */
#pragma once

#include "classfile/classfile.h"

typedef enum {
    ATTRIBUTE_UNKNOWN,
    ATTRIBUTE_CODE,
    ATTRIBUTE_CONSTANT_VALUE,
    ATTRIBUTE_LINE_NUMBER_TABLE,
    ATTRIBUTE_LOCAL_VARIABLE_TABLE,
    ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE,
    ATTRIBUTE_STACK_MAP_TABLE,
    ATTRIBUTE_EXCEPTIONS,
    ATTRIBUTE_SIGNATURE,
    ATTRIBUTE_ANNOTATIONS, /* These three are the RuntimeVisible ones. */
    ATTRIBUTE_PARAMETER_ANNOTATIONS,
    ATTRIBUTE_TYPE_ANNOTATIONS,
    ATTRIBUTE_ANNOTATION_DEFAULT,
    ATTRIBUTE_METHOD_PARAMETERS,
    ATTRIBUTE_SOURCE_FILE,
    ATTRIBUTE_SOURCE_DEBUG_EXTENSION,
    ATTRIBUTE_INNER_CLASSES,
    ATTRIBUTE_ENCLOSING_METHOD,
    ATTRIBUTE_BOOTSTRAP_METHODS,
    ATTRIBUTE_NEST_HOST,
    ATTRIBUTE_NEST_MEMBERS,
    ATTRIBUTE_RECORD,
    ATTRIBUTE_PERMITTED_SUBCLASSES,
    ATTRIBUTE_SYNTHETIC,
    ATTRIBUTE_DEPRECATED,
    ATTRIBUTE_KIND_COUNT,
} AttributeKind;

AttributeKind attribute_kind(const ClassFile *file, unsigned name_index);
bool attribute_is(const ClassFile *file, unsigned name_index, AttributeKind kind);
const char *attribute_name(AttributeKind kind);

/* Steps through a table: for (AttributeCursor at = attribute_cursor(file, table); attribute_next(&at);) */
typedef struct {
    Reader reader;
    uint16_t remaining;
    uint16_t name_index; /* Of the attribute that attribute_next came to. */
    Span body;
} AttributeCursor;

AttributeCursor attribute_cursor(const ClassFile *file, Attributes attributes);

static inline bool attribute_next(AttributeCursor *cursor) {
    if (cursor->remaining == 0)
        return false;
    cursor->remaining--;
    cursor->name_index = reader_u2(&cursor->reader);
    cursor->body = reader_span(&cursor->reader, reader_u4(&cursor->reader));
    return !cursor->reader.overrun;
}

/* The body of the first attribute of that kind; its `data` is NULL if there is none. */
Span attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind);

/* The generic signature of a class, field, method or record component. */
Symbol attribute_signature(const ClassFile *file, Attributes attributes);

/* A run of pool indices. `data` is NULL if the attribute is absent. */
typedef struct {
    const uint8_t *data;
    uint16_t count;
} IndexList;

static inline uint16_t index_list_get(IndexList list, unsigned position) { return bytes_u2(list.data + 2 * position); }

bool index_list_has_class(const ClassFile *file, IndexList classes, Symbol name);

/* Attributes of a class. */

typedef struct {
    uint16_t method_handle; /* A MethodHandle constant. */
    IndexList arguments;    /* Loadable constants. */
} BootstrapMethod;

typedef struct {
    uint16_t inner_class; /* Class constants; `outer_class` is 0 for a local or anonymous class. */
    uint16_t outer_class;
    Symbol simple_name; /* NULL for an anonymous class. */
    uint16_t access;
} InnerClass;

typedef struct {
    uint16_t class_index; /* A Class constant; 0 if the attribute is absent. */
    Symbol name;          /* NULL, like `descriptor`, for a class inside an initialiser. */
    Symbol descriptor;
} EnclosingMethod;

typedef struct {
    Symbol name;
    Symbol descriptor;
    Attributes attributes;
} RecordComponentInfo;

Symbol classfile_source_file(const ClassFile *file);
uint16_t classfile_nest_host(const ClassFile *file);     /* A Class constant, or 0. */
IndexList classfile_nest_members(const ClassFile *file); /* Class constants. */
IndexList classfile_permitted_subclasses(const ClassFile *file);
BootstrapMethod classfile_bootstrap_method(const ClassFile *file, unsigned index);
EnclosingMethod classfile_enclosing_method(const ClassFile *file);

/* Each of these returns a count and sets `entries` for that many calls of the `_next` function below it. */
unsigned classfile_inner_classes(const ClassFile *file, Reader *entries);
InnerClass inner_class_next(const ClassFile *file, Reader *entries);
int classfile_record_components(const ClassFile *file, Reader *entries); /* -1 without a Record attribute. */
RecordComponentInfo record_component_next(const ClassFile *file, Reader *entries);

/* Attributes of a method. */

typedef struct {
    uint16_t name_index; /* 0 for no name. Unchecked: reflection reports an entry that is no Utf8. */
    uint16_t access;
} MethodParameter;

typedef struct {
    Symbol name;
    Symbol descriptor;
} LocalVariable;

IndexList method_info_exceptions(const ClassFile *file, const MethodInfo *method);            /* Class constants. */
int method_info_parameters(const ClassFile *file, const MethodInfo *method, Reader *entries); /* -1 if absent. */
MethodParameter method_parameter_next(Reader *entries);

/* The VmAnnotation bits for the body of a RuntimeVisibleAnnotations attribute. */
uint8_t attribute_vm_annotations(const ClassFile *file, Span annotations);

/* The source line of the bytecode at `offset`, or -1. */
int method_info_line(const ClassFile *file, const MethodInfo *method, unsigned offset);

/* The variable that lives in `slot` at `offset`. Its name is NULL unless the class was compiled with -g. */
LocalVariable method_info_local(const ClassFile *file, const MethodInfo *method, unsigned slot, unsigned offset);
