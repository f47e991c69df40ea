/* Reads a class file from front to back. Each read_ function is named after the structure of JVMS 4 that it reads. */
#include "classfile/parser.h"

#include "classfile/attributes.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The bits that have a meaning; the others are ignored. */
enum { CLASS_ACCESS_MASK = 0x7631, FIELD_ACCESS_MASK = 0x50df, METHOD_ACCESS_MASK = 0x1dff };

static const char *class_name(const Parser *parser) {
    const char *name = parser->file->name != NULL ? parser->file->name : parser->options.name;
    return name != NULL ? name : "<Unknown>";
}

__attribute__((format(printf, 3, 4))) static bool refuse(Parser *parser, const char *exception, const char *format,
                                                         ...) {
    va_list arguments;
    va_start(arguments, format);
    parser->error->exception = exception;
    vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    return false;
}

static bool truncated(Parser *parser) { return refuse(parser, "java/lang/ClassFormatError", "Truncated class file"); }

bool parser_fail(Parser *parser, const char *format, ...) {
    if (parser->reader.overrun) /* Whatever looked wrong was one of the zeros past the end. */
        return truncated(parser);
    char problem[sizeof parser->error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    return refuse(parser, "java/lang/ClassFormatError", "%s in class file %s", problem, class_name(parser));
}

bool parser_expect(Parser *parser, unsigned index, ConstantTag tag, const char *use) {
    return constant_tag(parser->file, index) == tag ||
           parser_fail(parser, "Invalid constant pool index %u for %s", index, use);
}

static bool read_version(Parser *parser) {
    static const char unsupported[] = "java/lang/UnsupportedClassVersionError";
    uint32_t magic = reader_u4(&parser->reader);
    unsigned minor = parser->file->minor_version = reader_u2(&parser->reader);
    unsigned major = parser->file->major_version = reader_u2(&parser->reader);
    unsigned newest = parser->options.newest_major != 0 ? parser->options.newest_major : CLASSFILE_NEWEST_MAJOR;
    const char *name = class_name(parser);
    if (magic != 0xcafebabe || parser->reader.overrun)
        return parser_fail(parser, "Incompatible magic value %u", magic);
    if (major < CLASSFILE_OLDEST_MAJOR)
        return refuse(parser, unsupported, "%s (class file version %u.%u) was compiled with an invalid major version",
                      name, major, minor);
    if (major > newest)
        return refuse(parser, unsupported,
                      "%s has been compiled by a more recent version of the Java Runtime (class file version %u.%u), "
                      "this version of the Java Runtime only recognizes class file versions up to %u.0",
                      name, major, minor, newest);
    if (major < MAJOR_JAVA_12 || minor == 0 || parser->options.trusted)
        return true;
    if (minor != CLASSFILE_PREVIEW_MINOR)
        return refuse(parser, unsupported,
                      "%s (class file version %u.%u) was compiled with an invalid non-zero minor version", name, major,
                      minor);
    if (major != newest)
        return refuse(parser, unsupported,
                      "%s (class file version %u.%u) was compiled with preview features that are unsupported. This "
                      "version of the Java Runtime only recognizes preview features for class file version %u.%u",
                      name, major, minor, newest, minor);
    return parser->options.preview_enabled ||
           refuse(
               parser, unsupported,
               "Preview features are not enabled for %s (class file version %u.%u). Try running with '--enable-preview'",
               name, major, minor);
}

static bool read_constant_pool(Parser *parser) {
    /* The bytes that follow each tag; a Utf8's text is extra. */
    static const uint8_t body_sizes[UINT8_MAX + 1] = {
        [CONSTANT_UTF8] = 2,           [CONSTANT_INTEGER] = 4,
        [CONSTANT_FLOAT] = 4,          [CONSTANT_LONG] = 8,
        [CONSTANT_DOUBLE] = 8,         [CONSTANT_CLASS] = 2,
        [CONSTANT_STRING] = 2,         [CONSTANT_FIELDREF] = 4,
        [CONSTANT_METHODREF] = 4,      [CONSTANT_INTERFACE_METHODREF] = 4,
        [CONSTANT_NAME_AND_TYPE] = 4,  [CONSTANT_METHOD_HANDLE] = 3,
        [CONSTANT_METHOD_TYPE] = 2,    [CONSTANT_DYNAMIC] = 4,
        [CONSTANT_INVOKE_DYNAMIC] = 4, [CONSTANT_MODULE] = 2,
        [CONSTANT_PACKAGE] = 2,
    };
    ClassFile *file = parser->file;
    unsigned count = file->constant_count = reader_u2(&parser->reader);
    if (count == 0)
        return parser_fail(parser, "Illegal constant pool size 0");
    _Atomic uintptr_t *constants = file->constants = arena_allocate(parser->arena, count * (sizeof *constants + 1));
    uint8_t *tags = file->tags = (uint8_t *)(constants + count);
    /* This loop is much of start-up's parsing, so it works on plain offsets. Every entry has three bytes or more. */
    const uint8_t *bytes = file->bytes.data;
    size_t length = file->bytes.length, start = length - parser->reader.remaining, offset = start;
    uintptr_t ordinal = 0;
    for (unsigned index = 1; index < count; index++) {
        if (offset + 3 > length)
            return truncated(parser);
        uint8_t tag = tags[index] = bytes[offset++];
        if (body_sizes[tag] == 0)
            return parser_fail(parser, "Unknown constant tag %u", tag);
        atomic_init(&constants[index], ordinal << 32 | (2 * offset + 1));
        ordinal += tag != CONSTANT_UTF8 && tag != CONSTANT_NAME_AND_TYPE;
        offset += body_sizes[tag] + (tag == CONSTANT_UTF8 ? bytes_u2(bytes + offset) : 0);
        if ((tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) && ++index == count)
            return parser_fail(parser, "Invalid constant pool entry %u", index - 1);
    }
    file->resolvable_count = (uint16_t)ordinal;
    return reader_take(&parser->reader, offset - start) != NULL || truncated(parser);
}

static bool read_class_access(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t access = reader_u2(&parser->reader);
    if ((access & ACC_MODULE) && file->major_version >= MAJOR_JAVA_9)
        return refuse(parser, "java/lang/NoClassDefFoundError",
                      "%s is not a class because access_flag ACC_MODULE is set", class_name(parser));
    if ((access & ACC_INTERFACE) && file->major_version < MAJOR_JAVA_6)
        access |= ACC_ABSTRACT; /* Old compilers left it out. */
    file->access = access & CLASS_ACCESS_MASK;
    return true;
}

static bool name_class(Parser *parser, unsigned index, const char *use, Symbol *name) {
    if (!parser_expect(parser, index, CONSTANT_CLASS, use) ||
        !parser_expect(parser, bytes_u2(constant_body(parser->file, index)), CONSTANT_UTF8, use))
        return false;
    Symbol found = constant_class_name(parser->file, index);
    if (*found == '[')
        return parser_fail(parser, "Bad %s name %s", use, found);
    *name = found;
    return true;
}

static bool read_hierarchy(Parser *parser) {
    ClassFile *file = parser->file;
    file->this_class = reader_u2(&parser->reader);
    file->super_class = reader_u2(&parser->reader);
    file->interface_count = reader_u2(&parser->reader);
    if (!name_class(parser, file->this_class, "this class", &file->name))
        return false;
    bool is_root = file->super_class == 0 && strcmp(file->name, "java/lang/Object") == 0;
    if (!is_root && !name_class(parser, file->super_class, "superclass", &file->super_name))
        return false;
    file->interfaces = arena_allocate(parser->arena, file->interface_count * sizeof(Symbol));
    for (unsigned i = 0; i < file->interface_count; i++)
        if (!name_class(parser, reader_u2(&parser->reader), "interface", &file->interfaces[i]))
            return false;
    return true;
}

static bool read_name_and_descriptor(Parser *parser, bool is_method, Symbol *name, Symbol *descriptor) {
    uint16_t name_index = reader_u2(&parser->reader);
    uint16_t descriptor_index = reader_u2(&parser->reader);
    if (!parser_expect(parser, name_index, CONSTANT_UTF8, "a member's name") ||
        !parser_expect(parser, descriptor_index, CONSTANT_UTF8, "a member's signature"))
        return false;
    *name = constant_utf8(parser->file, name_index);
    *descriptor = constant_utf8(parser->file, descriptor_index);
    if (parser->options.trusted)
        return true;
    if (is_method)
        return check_method_signature(parser, name_index, descriptor_index);
    return check_text(parser, name_index, RULE_FIELD_NAME) && check_text(parser, descriptor_index, RULE_FIELD_TYPE);
}

/* Starts on the table of attributes at the reader's position. */
static AttributeCursor begin_attributes(Parser *parser, Attributes *attributes) {
    attributes->start = parser->reader.next;
    uint16_t count = reader_u2(&parser->reader);
    return (AttributeCursor){.reader = parser->reader, .remaining = count};
}

static bool end_attributes(Parser *parser, const AttributeCursor *cursor) {
    parser->reader = cursor->reader;
    return !parser->reader.overrun || truncated(parser);
}

static bool read_field(Parser *parser, FieldInfo *field) {
    field->access = reader_u2(&parser->reader) & FIELD_ACCESS_MASK;
    if (!read_name_and_descriptor(parser, false, &field->name, &field->descriptor))
        return false;
    AttributeCursor cursor = begin_attributes(parser, &field->attributes);
    while (attribute_next(&cursor))
        if ((field->access & ACC_STATIC) && cursor.body.length == 2 &&
            attribute_is(parser->file, cursor.name_index, ATTRIBUTE_CONSTANT_VALUE))
            field->constant_value = bytes_u2(cursor.body.data);
    return end_attributes(parser, &cursor);
}

static bool read_code(Parser *parser, MethodInfo *method, Span body) {
    Reader reader = reader_of(body);
    method->max_stack = reader_u2(&reader);
    method->max_locals = reader_u2(&reader);
    uint32_t length = reader_u4(&reader);
    if (length == 0 || length > UINT16_MAX)
        return parser_fail(parser, "Invalid method Code length %u", length);
    method->code_length = length;
    method->code = reader_take(&reader, length);
    method->handler_count = reader_u2(&reader);
    reader_take(&reader, 8 * (size_t)method->handler_count + 2); /* The handlers, and the count of attributes. */
    return !reader.overrun || parser_fail(parser, "Code segment has wrong length");
}

static bool read_method(Parser *parser, MethodInfo *method) {
    const ClassFile *file = parser->file;
    method->access = reader_u2(&parser->reader) & METHOD_ACCESS_MASK;
    if (!read_name_and_descriptor(parser, true, &method->name, &method->descriptor))
        return false;
    if (method->name[0] == '<' && method->name[1] == 'c') { /* The other flags of <clinit> are ignored. */
        if (file->major_version >= MAJOR_JAVA_7 && !(method->access & ACC_STATIC))
            return parser_fail(parser, "Method <clinit> is not static");
        method->access = ACC_STATIC;
    }
    AttributeCursor cursor = begin_attributes(parser, &method->attributes);
    while (attribute_next(&cursor)) {
        if (method->code == NULL && attribute_is(file, cursor.name_index, ATTRIBUTE_CODE)) {
            if (!read_code(parser, method, cursor.body))
                return false;
        } else if (attribute_is(file, cursor.name_index, ATTRIBUTE_ANNOTATIONS)) {
            method->annotations = attribute_vm_annotations(file, cursor.body);
        }
    }
    return end_attributes(parser, &cursor);
}

static bool read_members(Parser *parser) {
    ClassFile *file = parser->file;
    file->field_count = reader_u2(&parser->reader);
    file->fields = arena_allocate(parser->arena, file->field_count * sizeof(FieldInfo));
    for (unsigned i = 0; i < file->field_count; i++)
        if (!read_field(parser, &file->fields[i]))
            return false;
    file->method_count = reader_u2(&parser->reader);
    file->methods = arena_allocate(parser->arena, file->method_count * sizeof(MethodInfo));
    for (unsigned i = 0; i < file->method_count; i++)
        if (!read_method(parser, &file->methods[i]))
            return false;
    return true;
}

/* The entries differ in length, so their starts are noted. */
static bool read_bootstrap_methods(Parser *parser, Span body) {
    ClassFile *file = parser->file;
    Reader reader = reader_of(body);
    file->bootstrap_count = reader_u2(&reader);
    file->bootstrap_methods = arena_allocate(parser->arena, file->bootstrap_count * sizeof *file->bootstrap_methods);
    for (unsigned i = 0; i < file->bootstrap_count; i++) {
        file->bootstrap_methods[i] = reader_take(&reader, 2);
        reader_take(&reader, 2 * (size_t)reader_u2(&reader));
    }
    return (!reader.overrun && reader.remaining == 0) || parser_fail(parser, "Bad length on BootstrapMethods");
}

static bool read_class_attributes(Parser *parser) {
    ClassFile *file = parser->file;
    AttributeCursor cursor = begin_attributes(parser, &file->attributes);
    while (attribute_next(&cursor))
        if (file->bootstrap_methods == NULL && attribute_is(file, cursor.name_index, ATTRIBUTE_BOOTSTRAP_METHODS) &&
            !read_bootstrap_methods(parser, cursor.body))
            return false;
    if (!end_attributes(parser, &cursor))
        return false;
    return parser->reader.remaining == 0 ||
           refuse(parser, "java/lang/ClassFormatError", "Extra bytes at the end of class file %s", file->name);
}

static bool read_class_file(Parser *parser) {
    bool trusted = parser->options.trusted;
    if (!read_version(parser) || !read_constant_pool(parser) || !read_class_access(parser))
        return false;
    if (!trusted) {
        parser->passed_rules = allocation_checked(calloc(parser->file->constant_count, 1));
        if (!check_constants(parser))
            return false;
    }
    if (!read_hierarchy(parser) || !read_members(parser) || !read_class_attributes(parser))
        return false;
    return trusted || (check_members(parser) && check_class_attributes(parser) && check_bootstrap_methods(parser));
}

ClassFile *classfile_parse(Arena *arena, const void *bytes, size_t length, ClassFileOptions options,
                           ClassFileError *error) {
    ClassFile *file = arena_allocate(arena, sizeof *file);
    file->bytes = (Span){bytes, (uint32_t)length};
    file->symbols = options.symbols;
    Parser parser = {arena, file, reader_of(file->bytes), options, error, NULL};
    bool legal = length <= INT32_MAX ? read_class_file(&parser) : parser_fail(&parser, "More than 2 GB");
    free(parser.passed_rules);
    return legal ? file : NULL;
}
