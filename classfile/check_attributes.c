/* classfile/check_attributes.c: the format checks of attributes (JVMS 4.7). An attribute in a place where it has no
 * meaning is ignored. */
#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "classfile/table.h"

#include <string.h>

/* Sets of AttributeKinds. */
enum {
    IN_COMPONENT = 1 << ATTRIBUTE_SIGNATURE | 1 << ATTRIBUTE_ANNOTATIONS | 1 << ATTRIBUTE_TYPE_ANNOTATIONS,
    IN_FIELD = IN_COMPONENT | 1 << ATTRIBUTE_SYNTHETIC | 1 << ATTRIBUTE_DEPRECATED,
    IN_STATIC_FIELD = IN_FIELD | 1 << ATTRIBUTE_CONSTANT_VALUE,
    IN_METHOD = IN_FIELD | 1 << ATTRIBUTE_CODE | 1 << ATTRIBUTE_EXCEPTIONS | 1 << ATTRIBUTE_METHOD_PARAMETERS |
                1 << ATTRIBUTE_PARAMETER_ANNOTATIONS | 1 << ATTRIBUTE_ANNOTATION_DEFAULT,
    DEBUG_TABLES = 1 << ATTRIBUTE_LINE_NUMBER_TABLE | 1 << ATTRIBUTE_LOCAL_VARIABLE_TABLE |
                   1 << ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE,
    IN_CODE = DEBUG_TABLES | 1 << ATTRIBUTE_STACK_MAP_TABLE,
    IN_CLASS = IN_FIELD | 1 << ATTRIBUTE_SOURCE_FILE | 1 << ATTRIBUTE_SOURCE_DEBUG_EXTENSION |
               1 << ATTRIBUTE_INNER_CLASSES | 1 << ATTRIBUTE_ENCLOSING_METHOD | 1 << ATTRIBUTE_BOOTSTRAP_METHODS |
               1 << ATTRIBUTE_NEST_HOST | 1 << ATTRIBUTE_NEST_MEMBERS | 1 << ATTRIBUTE_RECORD |
               1 << ATTRIBUTE_PERMITTED_SUBCLASSES,
    REPEATABLE = DEBUG_TABLES | 1 << ATTRIBUTE_SYNTHETIC | 1 << ATTRIBUTE_DEPRECATED | 1 << ATTRIBUTE_EXCEPTIONS,
};

/* What a table of attributes belongs to. */
typedef struct {
    unsigned meaningful;
    const FieldInfo *field;
    const MethodInfo *method;
} Owner;

static bool check_table(Parser *parser, Reader *reader, Owner owner);

static bool check_optional(Parser *parser, unsigned index, ConstantTag tag, const char *use) {
    return index == 0 || parser_expect(parser, index, tag, use);
}

static bool check_class_list(Parser *parser, Reader *body, const char *use) {
    for (unsigned count = reader_u2(body); count > 0; count--)
        if (!parser_expect(parser, reader_u2(body), CONSTANT_CLASS, use))
            return false;
    return true;
}

static bool check_constant_value(Parser *parser, Reader *body, const FieldInfo *field) {
    ConstantTag tag = constant_tag(parser->file, reader_u2(body));
    bool consistent;
    switch (descriptor_stack_kind(field->descriptor)) {
    case 'I': consistent = tag == CONSTANT_INTEGER; break;
    case 'J': consistent = tag == CONSTANT_LONG; break;
    case 'F': consistent = tag == CONSTANT_FLOAT; break;
    case 'D': consistent = tag == CONSTANT_DOUBLE; break;
    default: consistent = tag == CONSTANT_STRING && strcmp(field->descriptor, "Ljava/lang/String;") == 0; break;
    }
    return consistent || parser_fail(parser, "Inconsistent constant value type of field %s", field->name);
}

static bool check_line_numbers(Parser *parser, Reader *body, const MethodInfo *method) {
    for (unsigned count = reader_u2(body); count > 0 && !body->overrun; count--)
        if (reader_u4(body) >> 16 >= method->code_length)
            return parser_fail(parser, "Invalid pc in LineNumberTable");
    return true;
}

static bool check_local_variables(Parser *parser, Reader *body, const MethodInfo *method, AttributeKind kind) {
    const char *table = attribute_name(kind);
    for (unsigned count = reader_u2(body); count > 0; count--) {
        unsigned start = reader_u2(body), length = reader_u2(body);
        unsigned name = reader_u2(body), type = reader_u2(body), slot = reader_u2(body);
        if (start >= method->code_length || start + length > method->code_length)
            return parser_fail(parser, "Invalid pc %u or length %u in %s", start, length, table);
        if (!check_text(parser, name, RULE_FIELD_NAME) || !parser_expect(parser, type, CONSTANT_UTF8, table))
            return false;
        bool is_generic = kind == ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE;
        if (!is_generic && !check_text(parser, type, RULE_FIELD_TYPE))
            return false;
        if (slot + (is_generic ? 1 : descriptor_slots(constant_utf8(parser->file, type))) > method->max_locals)
            return parser_fail(parser, "Invalid index %u in %s", slot, table);
    }
    return true;
}

/* Notes each entry of the method's tables of that kind in `variables`. A variable is listed once, and only a listed
 * variable may have a generic type. */
static bool match_local_variables(Parser *parser, const MethodInfo *method, AttributeKind kind, Table *variables) {
    const ClassFile *file = parser->file;
    const char *table = attribute_name(kind);
    for (AttributeCursor at = attribute_cursor(file, method_info_code_attributes(method)); attribute_next(&at);) {
        if (!attribute_is(file, at.name_index, kind))
            continue;
        for (const uint8_t *entry = at.body.data + 2; entry < at.body.data + at.body.length; entry += 10) {
            uint16_t name = bytes_u2(entry + 4);
            uintptr_t range_name_and_slot =
                (uintptr_t)bytes_u4(entry) << 32 | (uintptr_t)name << 16 | bytes_u2(entry + 8);
            const char *listed_in = table_put(variables, (void *)range_name_and_slot, (void *)table);
            if (listed_in == table)
                return parser_fail(parser, "Duplicated %s attribute entry '%s'", table, constant_utf8(file, name));
            if (listed_in == NULL && kind == ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE)
                return parser_fail(parser, "LVTT entry for '%s' does not match any LVT entry",
                                   constant_utf8(file, name));
        }
    }
    return true;
}

static bool check_code(Parser *parser, Reader *body, const MethodInfo *method) {
    for (unsigned i = 0; i < method->handler_count; i++) {
        ExceptionEntry entry = method_info_handler(method, i);
        if (entry.start >= entry.end || entry.end > method->code_length)
            return parser_fail(parser, "Illegal exception table range");
        if (entry.handler >= method->code_length)
            return parser_fail(parser, "Illegal exception table handler");
        if (!check_optional(parser, entry.catch_type, CONSTANT_CLASS, "a catch type"))
            return false;
    }
    reader_take(body, method_info_code_attributes(method).start - body->next);
    if (!check_table(parser, body, (Owner){IN_CODE, .method = method}))
        return false;
    if (body->overrun || parser->file->major_version < MAJOR_JAVA_5)
        return true;
    Table variables = {0};
    bool legal = match_local_variables(parser, method, ATTRIBUTE_LOCAL_VARIABLE_TABLE, &variables) &&
                 (variables.count == 0 ||
                  match_local_variables(parser, method, ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE, &variables));
    table_free(&variables);
    return legal;
}

static bool check_inner_class(Parser *parser, Reader *body, Table *seen) {
    static const char use[] = "InnerClasses";
    const ClassFile *file = parser->file;
    uintptr_t inner = reader_u2(body), outer = reader_u2(body), name = reader_u2(body), access = reader_u2(body);
    if (!parser_expect(parser, inner, CONSTANT_CLASS, use) || !check_optional(parser, outer, CONSTANT_CLASS, use) ||
        !check_optional(parser, name, CONSTANT_UTF8, use) || !check_class_access(parser, access))
        return false;
    if (inner == outer)
        return parser_fail(parser, "Class is both outer and inner class");
    if (outer != 0 && *constant_class_name(file, outer) == '[')
        return parser_fail(parser, "Outer class is an array class in InnerClasses attribute");
    void *entry = (void *)(inner << 48 | outer << 32 | name << 16 | access);
    return table_put(seen, entry, entry) == NULL || file->major_version < MAJOR_JAVA_5 ||
           parser_fail(parser, "Duplicate entry in InnerClasses attribute");
}

static bool check_inner_classes(Parser *parser, Reader *body) {
    Table seen = {0};
    bool legal = true;
    for (unsigned count = reader_u2(body); count > 0 && legal; count--)
        legal = check_inner_class(parser, body, &seen);
    table_free(&seen);
    if (parser->file->major_version < MAJOR_JAVA_5) /* Old compilers padded it. */
        reader_take(body, body->remaining);
    return legal;
}

static bool check_record(Parser *parser, Reader *body) {
    for (unsigned count = reader_u2(body); count > 0; count--)
        if (!check_text(parser, reader_u2(body), RULE_FIELD_NAME) ||
            !check_text(parser, reader_u2(body), RULE_FIELD_TYPE) ||
            !check_table(parser, body, (Owner){.meaningful = IN_COMPONENT}))
            return false;
    return true;
}

/* Reads as much of `body` as an attribute of that kind should have. */
static bool check_attribute(Parser *parser, AttributeKind kind, Reader *body, Owner owner) {
    const char *name = attribute_name(kind);
    switch (kind) {
    case ATTRIBUTE_CODE: return check_code(parser, body, owner.method);
    case ATTRIBUTE_CONSTANT_VALUE: return check_constant_value(parser, body, owner.field);
    case ATTRIBUTE_LINE_NUMBER_TABLE: return check_line_numbers(parser, body, owner.method);
    case ATTRIBUTE_LOCAL_VARIABLE_TABLE:
    case ATTRIBUTE_LOCAL_VARIABLE_TYPE_TABLE: return check_local_variables(parser, body, owner.method, kind);
    case ATTRIBUTE_INNER_CLASSES: return check_inner_classes(parser, body);
    case ATTRIBUTE_RECORD: return check_record(parser, body);
    case ATTRIBUTE_SIGNATURE:
    case ATTRIBUTE_SOURCE_FILE: return parser_expect(parser, reader_u2(body), CONSTANT_UTF8, name);
    case ATTRIBUTE_NEST_HOST: return parser_expect(parser, reader_u2(body), CONSTANT_CLASS, name);
    case ATTRIBUTE_EXCEPTIONS:
    case ATTRIBUTE_NEST_MEMBERS:
    case ATTRIBUTE_PERMITTED_SUBCLASSES: return check_class_list(parser, body, name);
    case ATTRIBUTE_ENCLOSING_METHOD:
        return parser_expect(parser, reader_u2(body), CONSTANT_CLASS, name) &&
               check_optional(parser, reader_u2(body), CONSTANT_NAME_AND_TYPE, name);
    case ATTRIBUTE_METHOD_PARAMETERS: reader_take(body, 4 * (size_t)reader_u1(body)); return true;
    case ATTRIBUTE_SYNTHETIC:
    case ATTRIBUTE_DEPRECATED: return true;
    default: reader_take(body, body->remaining); return true; /* Whoever reads it checks it. */
    }
}

/* Passes a table of attributes. If the table is longer than the reader, that is left for the caller to see. */
static bool check_table(Parser *parser, Reader *reader, Owner owner) {
    uint16_t count = reader_u2(reader);
    AttributeCursor cursor = {.reader = *reader, .remaining = count};
    unsigned seen = 0;
    while (attribute_next(&cursor)) {
        if (!parser_expect(parser, cursor.name_index, CONSTANT_UTF8, "an attribute's name"))
            return false;
        AttributeKind kind = attribute_kind(parser->file, cursor.name_index);
        if (!(owner.meaningful & 1 << kind))
            continue;
        if (seen & ~REPEATABLE & 1 << kind)
            return parser_fail(parser, "Multiple '%s' attributes", attribute_name(kind));
        seen |= 1 << kind;
        Reader body = reader_of(cursor.body);
        bool legal = check_attribute(parser, kind, &body, owner);
        if (body.overrun || (legal && body.remaining != 0))
            return parser_fail(parser, "Wrong %s attribute length %u", attribute_name(kind), cursor.body.length);
        if (!legal)
            return false;
    }
    *reader = cursor.reader;
    return true;
}

static bool check_attributes(Parser *parser, Attributes attributes, Owner owner) {
    Reader reader = reader_of(parser->file->bytes);
    reader_take(&reader, attributes.start - reader.next);
    return check_table(parser, &reader, owner);
}

bool check_field_attributes(Parser *parser, const FieldInfo *field) {
    return check_attributes(parser, field->attributes,
                            (Owner){field->access & ACC_STATIC ? IN_STATIC_FIELD : IN_FIELD, .field = field});
}

bool check_method_attributes(Parser *parser, const MethodInfo *method) {
    return check_attributes(parser, method->attributes, (Owner){IN_METHOD, .method = method});
}

bool check_class_attributes(Parser *parser) {
    const ClassFile *file = parser->file;
    if (!check_attributes(parser, file->attributes, (Owner){.meaningful = IN_CLASS}))
        return false;
    if (classfile_nest_host(file) != 0 && classfile_nest_members(file).data != NULL)
        return parser_fail(parser, "Conflicting NestHost and NestMembers attributes");
    if ((file->access & ACC_FINAL) && classfile_permitted_subclasses(file).data != NULL)
        return parser_fail(parser, "PermittedSubclasses attribute in final class");
    return true;
}
