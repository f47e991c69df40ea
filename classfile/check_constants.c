/* classfile/check_constants.c: the format checks of the constant pool (JVMS 4.4), and of the names and descriptors in
 * it (JVMS 4.2, 4.3). */
#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "classfile/utf8.h"

#include <string.h>

/* Before Java 5, names were Java identifiers. Every character beyond ASCII passes for a letter here. */
static bool is_identifier(const char *name) {
    if (*name >= '0' && *name <= '9')
        return false;
    for (const uint8_t *next = (const uint8_t *)name; *next != '\0'; next++) {
        bool is_letter = ((*next | 0x20) >= 'a' && (*next | 0x20) <= 'z') || *next >= 0x80;
        if (!is_letter && strchr("0123456789_$/", *next) == NULL)
            return false;
    }
    return true;
}

bool check_text(Parser *parser, unsigned index, TextRule rule) {
    static const struct {
        const char *use;
        bool (*is_valid)(const char *text);
    } rules[] = {
        [RULE_CLASS_NAME] = {"class name", descriptor_is_valid_class_name},
        [RULE_FIELD_NAME] = {"field name", descriptor_is_valid_field_name},
        [RULE_METHOD_NAME] = {"method name", descriptor_is_valid_method_name},
        [RULE_FIELD_TYPE] = {"field signature", descriptor_is_valid_field},
        [RULE_METHOD_TYPE] = {"method signature", descriptor_is_valid_method},
    };
    if (!parser_expect(parser, index, CONSTANT_UTF8, rules[rule].use))
        return false;
    if (parser->passed_rules[index] & 1 << rule)
        return true;
    Symbol text = constant_utf8(parser->file, index);
    bool must_be_identifier = parser->file->major_version < MAJOR_JAVA_5 && rule <= RULE_METHOD_NAME && *text != '[' &&
                              !(rule == RULE_METHOD_NAME && *text == '<');
    if (!rules[rule].is_valid(text) || (must_be_identifier && !is_identifier(text)))
        return parser_fail(parser, "Illegal %s \"%s\"", rules[rule].use, text);
    parser->passed_rules[index] |= 1 << rule;
    return true;
}

bool check_method_signature(Parser *parser, unsigned name_index, unsigned descriptor_index) {
    if (!check_text(parser, name_index, RULE_METHOD_NAME) || !check_text(parser, descriptor_index, RULE_METHOD_TYPE))
        return false;
    Symbol name = constant_utf8(parser->file, name_index), descriptor = constant_utf8(parser->file, descriptor_index);
    if (*name != '<')
        return true;
    bool takes_nothing = strcmp(name, "<clinit>") == 0 && parser->file->major_version >= MAJOR_JAVA_7;
    if (descriptor[symbol_length(descriptor) - 1] != 'V' || (takes_nothing && descriptor[1] != ')'))
        return parser_fail(parser, "Method \"%s\" has illegal signature \"%s\"", name, descriptor);
    return true;
}

/* `index` is a NameAndType that describes a method, or else a field. */
static bool check_name_and_type(Parser *parser, unsigned index, bool is_method) {
    if (!parser_expect(parser, index, CONSTANT_NAME_AND_TYPE, "a name and type"))
        return false;
    const uint8_t *body = constant_body(parser->file, index);
    if (is_method)
        return check_method_signature(parser, bytes_u2(body), bytes_u2(body + 2));
    return check_text(parser, bytes_u2(body), RULE_FIELD_NAME) &&
           check_text(parser, bytes_u2(body + 2), RULE_FIELD_TYPE);
}

static bool check_member(Parser *parser, unsigned index) {
    const ClassFile *file = parser->file;
    ConstantTag tag = constant_tag(file, index);
    const uint8_t *body = constant_body(file, index);
    if (!parser_expect(parser, bytes_u2(body), CONSTANT_CLASS, "a member's class") ||
        !check_name_and_type(parser, bytes_u2(body + 2), tag != CONSTANT_FIELDREF))
        return false;
    if (tag == CONSTANT_METHODREF && strcmp(constant_name_and_type(file, bytes_u2(body + 2)).name, "<clinit>") == 0)
        return parser_fail(parser, "Bad method name at constant pool index %u", index);
    return true;
}

static bool check_method_handle(Parser *parser, unsigned index) {
    const ClassFile *file = parser->file;
    MethodHandleConstant handle = constant_method_handle(file, index);
    if (handle.kind < REF_GET_FIELD || handle.kind > REF_INVOKE_INTERFACE)
        return parser_fail(parser, "Bad method handle kind at constant pool index %u", index);
    ConstantTag tag = handle.kind <= REF_PUT_STATIC ? CONSTANT_FIELDREF : CONSTANT_METHODREF;
    bool may_name_interface =
        (handle.kind == REF_INVOKE_STATIC || handle.kind == REF_INVOKE_SPECIAL) && file->major_version >= MAJOR_JAVA_8;
    if (handle.kind == REF_INVOKE_INTERFACE ||
        (may_name_interface && constant_tag(file, handle.member_index) == CONSTANT_INTERFACE_METHODREF))
        tag = CONSTANT_INTERFACE_METHODREF;
    if (!parser_expect(parser, handle.member_index, tag, "a method handle") ||
        !check_member(parser, handle.member_index))
        return false;
    Symbol name = constant_name_and_type(file, bytes_u2(constant_body(file, handle.member_index) + 2)).name;
    if (tag != CONSTANT_FIELDREF && (*name == '<') != (handle.kind == REF_NEW_INVOKE_SPECIAL))
        return parser_fail(parser, "Bad method name at constant pool index %u", index);
    return true;
}

static bool check_constant(Parser *parser, unsigned index, ConstantTag tag) {
    const ClassFile *file = parser->file;
    const uint8_t *body = constant_body(file, index);
    unsigned first_major = tag == CONSTANT_DYNAMIC ? MAJOR_JAVA_11 : tag >= CONSTANT_METHOD_HANDLE ? MAJOR_JAVA_7 : 0;
    if (file->major_version < first_major)
        return parser_fail(parser, "Class file version does not support constant tag %u", tag);
    switch (tag) {
    case CONSTANT_CLASS: return check_text(parser, bytes_u2(body), RULE_CLASS_NAME);
    case CONSTANT_STRING: return parser_expect(parser, bytes_u2(body), CONSTANT_UTF8, "a string");
    case CONSTANT_METHOD_TYPE: return check_text(parser, bytes_u2(body), RULE_METHOD_TYPE);
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF: return check_member(parser, index);
    case CONSTANT_NAME_AND_TYPE:
        return parser_expect(parser, bytes_u2(body + 2), CONSTANT_UTF8, "a signature") &&
               check_name_and_type(parser, index, *constant_utf8(file, bytes_u2(body + 2)) == '(');
    case CONSTANT_METHOD_HANDLE: return check_method_handle(parser, index);
    case CONSTANT_DYNAMIC: return check_name_and_type(parser, bytes_u2(body + 2), false);
    case CONSTANT_INVOKE_DYNAMIC: return check_name_and_type(parser, bytes_u2(body + 2), true);
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: return parser_fail(parser, "Unknown constant tag %u", tag);
    default: return true;
    }
}

bool check_constants(Parser *parser) {
    const ClassFile *file = parser->file;
    /* The texts go first, since the other checks take them for C strings. */
    for (unsigned index = 1; index < file->constant_count; index++) {
        Span text = constant_tag(file, index) == CONSTANT_UTF8 ? constant_utf8_bytes(file, index) : (Span){0};
        if (!utf8_is_valid(text.data, text.length, file->major_version < MAJOR_JAVA_1_4))
            return parser_fail(parser, "Illegal UTF8 string in constant pool");
    }
    for (unsigned index = 1; index < file->constant_count; index++) {
        ConstantTag tag = constant_tag(file, index);
        if (tag > CONSTANT_UTF8 && !check_constant(parser, index, tag))
            return false;
    }
    return true;
}

bool check_bootstrap_methods(Parser *parser) {
    const ClassFile *file = parser->file;
    for (unsigned i = 0; i < file->bootstrap_count; i++) {
        BootstrapMethod method = classfile_bootstrap_method(file, i);
        if (!parser_expect(parser, method.method_handle, CONSTANT_METHOD_HANDLE, "a bootstrap method"))
            return false;
        for (unsigned argument = 0; argument < method.arguments.count; argument++)
            if (!constant_is_loadable(file, index_list_get(method.arguments, argument)))
                return parser_fail(parser, "Argument %u of bootstrap method %u has bad constant type", argument, i);
    }
    for (unsigned index = 1; index < file->constant_count; index++) {
        ConstantTag tag = constant_tag(file, index);
        if ((tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC) &&
            constant_dynamic(file, index).bootstrap_index >= file->bootstrap_count)
            return parser_fail(parser, "Missing BootstrapMethods entry for constant pool index %u", index);
    }
    return true;
}
