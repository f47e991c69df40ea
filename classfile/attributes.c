#include "classfile/attributes.h"

#include "classfile/constants.h"

enum { DEEPEST_ANNOTATION = 64 };

static const struct {
    const char *name;
    uint16_t first_major;
} known[ATTRIBUTE_KIND_COUNT] = {
    [ATTRIBUTE_UNKNOWN] = {"unknown", 0},
    [ATTRIBUTE_CODE] = {"Code", 0},
    [ATTRIBUTE_CONSTANT_VALUE] = {"ConstantValue", 0},
    [ATTRIBUTE_LINE_NUMBER_TABLE] = {"LineNumberTable", 0},
    [ATTRIBUTE_LOCAL_VARIABLE_TABLE] = {"LocalVariableTable", 0},
    [ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE] = {"LocalVariableTypeTable", MAJOR_JAVA_5},
    [ATTRIBUTE_STACK_MAP_TABLE] = {"StackMapTable", MAJOR_JAVA_6},
    [ATTRIBUTE_EXCEPTIONS] = {"Exceptions", 0},
    [ATTRIBUTE_SIGNATURE] = {"Signature", MAJOR_JAVA_5},
    [ATTRIBUTE_ANNOTATIONS] = {"RuntimeVisibleAnnotations", MAJOR_JAVA_5},
    [ATTRIBUTE_PARAMETER_ANNOTATIONS] = {"RuntimeVisibleParameterAnnotations", MAJOR_JAVA_5},
    [ATTRIBUTE_TYPE_ANNOTATIONS] = {"RuntimeVisibleTypeAnnotations", MAJOR_JAVA_5},
    [ATTRIBUTE_ANNOTATION_DEFAULT] = {"AnnotationDefault", MAJOR_JAVA_5},
    [ATTRIBUTE_METHOD_PARAMETERS] = {"MethodParameters", 0},
    [ATTRIBUTE_SOURCE_FILE] = {"SourceFile", 0},
    [ATTRIBUTE_SOURCE_DEBUG_EXTENSION] = {"SourceDebugExtension", 0},
    [ATTRIBUTE_INNER_CLASSES] = {"InnerClasses", 0},
    [ATTRIBUTE_ENCLOSING_METHOD] = {"EnclosingMethod", MAJOR_JAVA_5},
    [ATTRIBUTE_BOOTSTRAP_METHODS] = {"BootstrapMethods", MAJOR_JAVA_7},
    [ATTRIBUTE_NEST_HOST] = {"NestHost", MAJOR_JAVA_11},
    [ATTRIBUTE_NEST_MEMBERS] = {"NestMembers", MAJOR_JAVA_11},
    [ATTRIBUTE_RECORD] = {"Record", MAJOR_JAVA_16},
    [ATTRIBUTE_PERMITTED_SUBCLASSES] = {"PermittedSubclasses", MAJOR_JAVA_17},
    [ATTRIBUTE_SYNTHETIC] = {"Synthetic", 0},
    [ATTRIBUTE_DEPRECATED] = {"Deprecated", 0},
};

const char *attribute_name(AttributeKind kind) { return known[kind].name; }

bool attribute_is(const ClassFile *file, unsigned name_index, AttributeKind kind) {
    return file->major_version >= known[kind].first_major && constant_utf8_equals(file, name_index, known[kind].name);
}

AttributeKind attribute_kind(const ClassFile *file, unsigned name_index) {
    for (AttributeKind kind = ATTRIBUTE_CODE; kind < ATTRIBUTE_KIND_COUNT; kind++)
        if (attribute_is(file, name_index, kind))
            return kind;
    return ATTRIBUTE_UNKNOWN;
}

AttributeCursor attribute_cursor(const ClassFile *file, Attributes attributes) {
    AttributeCursor cursor = {0};
    if (attributes.start != NULL) {
        cursor.reader = reader_of((Span){attributes.start, file->bytes.data + file->bytes.length - attributes.start});
        cursor.remaining = reader_u2(&cursor.reader);
    }
    return cursor;
}

/* Moves on to the next attribute of that kind. */
static bool advance_to(const ClassFile *file, AttributeCursor *cursor, AttributeKind kind) {
    while (attribute_next(cursor))
        if (attribute_is(file, cursor->name_index, kind))
            return true;
    return false;
}

Span attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind) {
    AttributeCursor cursor = attribute_cursor(file, attributes);
    return advance_to(file, &cursor, kind) ? cursor.body : (Span){0};
}

/* An absent attribute reads as zeros: index 0, or a count of none. */
static Reader read_attribute(const ClassFile *file, Attributes attributes, AttributeKind kind) {
    return reader_of(attribute_find(file, attributes, kind));
}

static Symbol read_name(const ClassFile *file, Reader *reader) {
    uint16_t index = reader_u2(reader);
    return index != 0 ? constant_utf8(file, index) : NULL;
}

static IndexList read_index_list(Reader reader) {
    uint16_t count = reader_u2(&reader);
    const uint8_t *data = reader_take(&reader, 2 * (size_t)count);
    return (IndexList){data, data != NULL ? count : 0};
}

bool index_list_has_class(const ClassFile *file, IndexList classes, Symbol name) {
    for (unsigned i = 0; i < classes.count; i++)
        if (constant_class_name(file, index_list_get(classes, i)) == name)
            return true;
    return false;
}

Symbol attribute_signature(const ClassFile *file, Attributes attributes) {
    Reader reader = read_attribute(file, attributes, ATTRIBUTE_SIGNATURE);
    return read_name(file, &reader);
}

Symbol classfile_source_file(const ClassFile *file) {
    Reader reader = read_attribute(file, file->attributes, ATTRIBUTE_SOURCE_FILE);
    return read_name(file, &reader);
}

uint16_t classfile_nest_host(const ClassFile *file) {
    Reader reader = read_attribute(file, file->attributes, ATTRIBUTE_NEST_HOST);
    return reader_u2(&reader);
}

IndexList classfile_nest_members(const ClassFile *file) {
    return read_index_list(read_attribute(file, file->attributes, ATTRIBUTE_NEST_MEMBERS));
}

IndexList classfile_permitted_subclasses(const ClassFile *file) {
    return read_index_list(read_attribute(file, file->attributes, ATTRIBUTE_PERMITTED_SUBCLASSES));
}

BootstrapMethod classfile_bootstrap_method(const ClassFile *file, unsigned index) {
    const uint8_t *entry = file->bootstrap_methods[index];
    return (BootstrapMethod){bytes_u2(entry), {entry + 4, bytes_u2(entry + 2)}};
}

EnclosingMethod classfile_enclosing_method(const ClassFile *file) {
    Reader reader = read_attribute(file, file->attributes, ATTRIBUTE_ENCLOSING_METHOD);
    uint16_t class_index = reader_u2(&reader);
    uint16_t method_index = reader_u2(&reader);
    NameAndType method = method_index != 0 ? constant_name_and_type(file, method_index) : (NameAndType){0};
    return (EnclosingMethod){class_index, method.name, method.descriptor};
}

unsigned classfile_inner_classes(const ClassFile *file, Reader *entries) {
    *entries = read_attribute(file, file->attributes, ATTRIBUTE_INNER_CLASSES);
    return reader_u2(entries);
}

InnerClass inner_class_next(const ClassFile *file, Reader *entries) {
    InnerClass entry;
    entry.inner_class = reader_u2(entries);
    entry.outer_class = reader_u2(entries);
    entry.simple_name = read_name(file, entries);
    entry.access = reader_u2(entries);
    return entry;
}

int classfile_record_components(const ClassFile *file, Reader *entries) {
    *entries = read_attribute(file, file->attributes, ATTRIBUTE_RECORD);
    return entries->next != NULL ? reader_u2(entries) : -1;
}

RecordComponentInfo record_component_next(const ClassFile *file, Reader *entries) {
    RecordComponentInfo component;
    component.name = read_name(file, entries);
    component.descriptor = read_name(file, entries);
    component.attributes.start = entries->next;
    for (unsigned count = reader_u2(entries); count > 0; count--) {
        reader_u2(entries);
        reader_take(entries, reader_u4(entries));
    }
    return component;
}

IndexList method_info_exceptions(const ClassFile *file, const MethodInfo *method) {
    return read_index_list(read_attribute(file, method->attributes, ATTRIBUTE_EXCEPTIONS));
}

int method_info_parameters(const ClassFile *file, const MethodInfo *method, Reader *entries) {
    *entries = read_attribute(file, method->attributes, ATTRIBUTE_METHOD_PARAMETERS);
    return entries->next != NULL ? reader_u1(entries) : -1;
}

MethodParameter method_parameter_next(Reader *entries) {
    uint16_t name_index = reader_u2(entries);
    return (MethodParameter){name_index, reader_u2(entries)};
}

/* A method may have several tables, and their entries come in any order. */
int method_info_line(const ClassFile *file, const MethodInfo *method, unsigned offset) {
    int best_line = -1;
    unsigned best_start = 0;
    AttributeCursor cursor = attribute_cursor(file, method_info_code_attributes(method));
    while (advance_to(file, &cursor, ATTRIBUTE_LINE_NUMBER_TABLE)) {
        Reader table = reader_of(cursor.body);
        for (unsigned count = reader_u2(&table); count > 0; count--) {
            unsigned start = reader_u2(&table);
            int line = reader_u2(&table);
            if (start == offset)
                return line;
            if (start < offset && start >= best_start) {
                best_start = start;
                best_line = line;
            }
        }
    }
    return best_line;
}

LocalVariable method_info_local(const ClassFile *file, const MethodInfo *method, unsigned slot, unsigned offset) {
    AttributeCursor cursor = attribute_cursor(file, method_info_code_attributes(method));
    while (advance_to(file, &cursor, ATTRIBUTE_LOCAL_VARIABLE_TABLE)) {
        Reader table = reader_of(cursor.body);
        for (unsigned count = reader_u2(&table); count > 0; count--) {
            unsigned start = reader_u2(&table), length = reader_u2(&table);
            unsigned name = reader_u2(&table), descriptor = reader_u2(&table);
            if (reader_u2(&table) == slot && offset >= start && offset < start + length)
                return (LocalVariable){constant_utf8(file, name), constant_utf8(file, descriptor)};
        }
    }
    return (LocalVariable){0};
}

/* Passes a counted run of element values (JVMS 4.7.16.1). Malformed annotations are for reflection to report. */
static bool skip_element_values(Reader *reader, bool named, unsigned depth) {
    if (depth > DEEPEST_ANNOTATION)
        return false;
    for (unsigned count = reader_u2(reader); count > 0 && !reader->overrun; count--) {
        reader_take(reader, named ? 2 : 0);
        uint8_t tag = reader_u1(reader);
        reader_take(reader, tag == '[' ? 0 : tag == 'e' ? 4 : 2);
        if ((tag == '[' || tag == '@') && !skip_element_values(reader, tag == '@', depth + 1))
            return false;
    }
    return !reader->overrun;
}

uint8_t attribute_vm_annotations(const ClassFile *file, Span annotations) {
    uint8_t found = 0;
    Reader reader = reader_of(annotations);
    for (unsigned count = reader_u2(&reader); count > 0; count--) {
        uint16_t type = reader_u2(&reader);
        if (!skip_element_values(&reader, true, 0))
            break;
        if (constant_utf8_equals(file, type, "Ljdk/internal/vm/annotation/Hidden;"))
            found |= ANNOTATION_HIDDEN;
        else if (constant_utf8_equals(file, type, "Ljava/lang/invoke/LambdaForm$Compiled;"))
            found |= ANNOTATION_LAMBDA_FORM_COMPILED;
        else if (constant_utf8_equals(file, type, "Ljdk/internal/reflect/CallerSensitive;"))
            found |= ANNOTATION_CALLER_SENSITIVE;
    }
    return found;
}
