/* classfile/check_members.c: the format checks of a class's header, fields and methods (JVMS 4.1, 4.5, 4.6). Where old
 * compilers broke a rule, it holds only from the version at which HotSpot starts to enforce it. */
#include "classfile/descriptor.h"
#include "classfile/parser.h"

#include <stdlib.h>
#include <string.h>

enum { VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };

static bool has_all(unsigned access, unsigned flags) { return (access & flags) == flags; }
static bool has_one_visibility(unsigned access) { return __builtin_popcount(access & VISIBILITY) <= 1; }
static unsigned since_java_5(const ClassFile *file, unsigned flags) {
    return file->major_version >= MAJOR_JAVA_5 ? flags : 0;
}

bool check_class_access(Parser *parser, unsigned access) {
    const ClassFile *file = parser->file;
    bool legal = !has_all(access, ACC_ABSTRACT | ACC_FINAL);
    if (access & ACC_INTERFACE)
        legal &= ((access & ACC_ABSTRACT) || file->major_version < MAJOR_JAVA_6) &&
                 !(access & (ACC_FINAL | since_java_5(file, ACC_SUPER | ACC_ENUM)));
    else
        legal &= !(access & since_java_5(file, ACC_ANNOTATION));
    return legal || parser_fail(parser, "Illegal class modifiers 0x%X", access);
}

static bool is_legal_field_access(const ClassFile *file, unsigned access) {
    if (!has_one_visibility(access) || has_all(access, ACC_FINAL | ACC_VOLATILE))
        return false;
    return !(file->access & ACC_INTERFACE) || (has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL) &&
                                               !(access & (ACC_TRANSIENT | since_java_5(file, ACC_ENUM))));
}

static bool is_legal_method_access(const ClassFile *file, const MethodInfo *method) {
    unsigned access = method->access;
    bool in_interface = file->access & ACC_INTERFACE;
    unsigned strict = file->major_version < MAJOR_JAVA_17 ? ACC_STRICT : 0;
    unsigned needs_code =
        ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_NATIVE | since_java_5(file, ACC_SYNCHRONIZED | strict);
    if (strcmp(method->name, "<clinit>") == 0)
        return true;
    if (!has_one_visibility(access) || ((access & ACC_ABSTRACT) && (access & needs_code)))
        return false;
    if (*method->name == '<')
        return !in_interface && !(access & (ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                                            since_java_5(file, ACC_BRIDGE)));
    if (!in_interface)
        return true;
    if (file->major_version < MAJOR_JAVA_8)
        return has_all(access, ACC_PUBLIC | ACC_ABSTRACT);
    return (access & (ACC_PUBLIC | ACC_PRIVATE)) && !(access & (ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE));
}

static bool check_method(Parser *parser, const MethodInfo *method) {
    if (!is_legal_method_access(parser->file, method))
        return parser_fail(parser, "Method %s has illegal modifiers 0x%X", method->name, method->access);
    unsigned slots = descriptor_parameter_slots(method->descriptor) + !(method->access & ACC_STATIC);
    if (slots > DESCRIPTOR_MAX_PARAMETER_SLOTS)
        return parser_fail(parser, "Too many arguments in method signature");
    if (method->access & (ACC_NATIVE | ACC_ABSTRACT)) {
        if (method->code != NULL)
            return parser_fail(parser, "Code attribute in native or abstract methods");
    } else if (method->code == NULL) {
        return parser_fail(parser, "Absent Code attribute in method that is not native or abstract");
    } else if (slots > method->max_locals) {
        return parser_fail(parser, "Arguments can't fit into locals");
    }
    return check_method_attributes(parser, method);
}

static int compare_members(const void *left, const void *right) { return memcmp(left, right, sizeof(NameAndType)); }

/* Sorts `members`, so that equal ones are neighbours. */
static bool check_distinct(Parser *parser, NameAndType *members, size_t count, const char *what) {
    qsort(members, count, sizeof *members, compare_members);
    for (size_t i = 1; i < count; i++)
        if (compare_members(&members[i - 1], &members[i]) == 0)
            return parser_fail(parser, "Duplicate %s name \"%s%s%s\"", what, members[i].name,
                               *members[i].descriptor != '\0' ? "\" with signature \"" : "", members[i].descriptor);
    return true;
}

static bool check_no_duplicates(Parser *parser) {
    const ClassFile *file = parser->file;
    size_t count = (size_t)file->interface_count + file->field_count + file->method_count;
    NameAndType *interfaces = allocation_checked(calloc(count + 1, sizeof *interfaces));
    NameAndType *fields = interfaces + file->interface_count, *methods = fields + file->field_count;
    Symbol none = symbol_intern("");
    for (unsigned i = 0; i < file->interface_count; i++)
        interfaces[i] = (NameAndType){file->interfaces[i], none};
    for (unsigned i = 0; i < file->field_count; i++)
        fields[i] = (NameAndType){file->fields[i].name, file->fields[i].descriptor};
    for (unsigned i = 0; i < file->method_count; i++)
        methods[i] = (NameAndType){file->methods[i].name, file->methods[i].descriptor};
    bool distinct = check_distinct(parser, interfaces, file->interface_count, "interface") &&
                    check_distinct(parser, fields, file->field_count, "field") &&
                    check_distinct(parser, methods, file->method_count, "method");
    free(interfaces);
    return distinct;
}

bool check_members(Parser *parser) {
    const ClassFile *file = parser->file;
    if (!check_class_access(parser, file->access))
        return false;
    if ((file->access & ACC_INTERFACE) && file->super_name != symbol_intern("java/lang/Object"))
        return parser_fail(parser, "Interfaces must have java.lang.Object as superclass");
    for (const FieldInfo *field = file->fields; field < file->fields + file->field_count; field++) {
        if (!is_legal_field_access(file, field->access))
            return parser_fail(parser, "Field %s has illegal modifiers 0x%X", field->name, field->access);
        if (!check_field_attributes(parser, field))
            return false;
    }
    for (unsigned i = 0; i < file->method_count; i++)
        if (!check_method(parser, &file->methods[i]))
            return false;
    return check_no_duplicates(parser);
}
