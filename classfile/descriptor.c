#include "classfile/descriptor.h"

#include <string.h>

const char *descriptor_skip(const char *type) {
    while (*type == '[')
        type++;
    return (*type == 'L' ? strchr(type, ';') : type) + 1;
}

/* A class's name may contain ')', so this cannot simply search for one. */
const char *descriptor_return_type(const char *method) {
    const char *type = method + 1;
    while (*type != ')')
        type = descriptor_skip(type);
    return type + 1;
}

unsigned descriptor_parameter_count(const char *method) {
    unsigned count = 0;
    for (const char *type = method + 1; *type != ')'; type = descriptor_skip(type))
        count++;
    return count;
}

unsigned descriptor_parameter_slots(const char *method) {
    unsigned slots = 0;
    for (const char *type = method + 1; *type != ')'; type = descriptor_skip(type))
        slots += descriptor_slots(type);
    return slots;
}

char descriptor_stack_kind(const char *type) {
    switch (*type) {
    case 'L':
    case '[': return 'A';
    case 'B':
    case 'C':
    case 'S':
    case 'Z': return 'I';
    default: return *type;
    }
}

Symbol descriptor_class_name(SymbolHolder *holder, const char *type) {
    size_t length = descriptor_skip(type) - type;
    return *type == 'L' ? symbol_hold(holder, type + 1, length - 2) : symbol_hold(holder, type, length);
}

Symbol descriptor_array_of(SymbolHolder *holder, const char *class_name) {
    Buffer text = {0};
    buffer_printf(&text, *class_name == '[' ? "[%s" : "[L%s;", class_name);
    Symbol array = symbol_hold(holder, text.data, text.length);
    buffer_free(&text);
    return array;
}

const char *descriptor_primitive_name(char kind) {
    switch (kind) {
    case 'B': return "byte";
    case 'C': return "char";
    case 'D': return "double";
    case 'F': return "float";
    case 'I': return "int";
    case 'J': return "long";
    case 'S': return "short";
    case 'Z': return "boolean";
    case 'V': return "void";
    default: return NULL;
    }
}

static void print_dotted(Buffer *out, const char *name, size_t length) {
    char *copy = buffer_extend(out, length);
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(name[i] == '/' ? '.' : name[i]);
}

void descriptor_print_type(Buffer *out, const char *type) {
    const char *element = type + strspn(type, "[");
    if (*element == 'L')
        print_dotted(out, element + 1, strcspn(element + 1, ";"));
    else
        buffer_append_text(out, descriptor_primitive_name(*element));
    for (; type < element; type++)
        buffer_append_text(out, "[]");
}

void descriptor_print_binary_name(Buffer *out, const char *class_name) {
    print_dotted(out, class_name, strlen(class_name));
}

void descriptor_print_class(Buffer *out, const char *class_name) {
    if (*class_name == '[')
        descriptor_print_type(out, class_name);
    else
        descriptor_print_binary_name(out, class_name);
}

static void descriptor_print_parameters(Buffer *out, const char *method) {
    for (const char *type = method + 1; *type != ')'; type = descriptor_skip(type)) {
        if (type != method + 1)
            buffer_append_text(out, ", ");
        descriptor_print_type(out, type);
    }
}

void descriptor_print_method(Buffer *out, const char *owner, const char *name, const char *method) {
    descriptor_print_type(out, descriptor_return_type(method));
    buffer_append_char(out, ' ');
    if (owner != NULL) {
        descriptor_print_class(out, owner);
        buffer_append_char(out, '.');
    }
    buffer_printf(out, "%s(", name);
    descriptor_print_parameters(out, method);
    buffer_append_char(out, ')');
}

/* The `pass_` functions return the character after what they pass, or NULL if it is malformed. */

static const char *pass_class_name(const char *text) {
    for (;; text++) {
        size_t length = strcspn(text, ".;[/");
        if (length == 0)
            return NULL;
        text += length;
        if (*text != '/')
            return text;
    }
}

static const char *pass_field_type(const char *text) {
    const char *element = text;
    while (*element == '[')
        element++;
    if (element - text > DESCRIPTOR_MAX_DIMENSIONS)
        return NULL;
    if (*element != 'L')
        return *element != 'V' && descriptor_primitive_name(*element) != NULL ? element + 1 : NULL;
    const char *end = pass_class_name(element + 1);
    return end != NULL && *end == ';' ? end + 1 : NULL;
}

static bool is_at_end(const char *text) { return text != NULL && *text == '\0'; }

bool descriptor_is_valid_field(const char *text) { return is_at_end(pass_field_type(text)); }

bool descriptor_is_valid_method(const char *text) {
    if (*text++ != '(')
        return false;
    while (text != NULL && *text != ')')
        text = pass_field_type(text);
    return text != NULL && (strcmp(text, ")V") == 0 || descriptor_is_valid_field(text + 1));
}

bool descriptor_is_valid_class_name(const char *text) {
    return is_at_end(*text == '[' ? pass_field_type(text) : pass_class_name(text));
}

bool descriptor_is_valid_field_name(const char *text) { return *text != '\0' && strpbrk(text, ".;[/") == NULL; }

bool descriptor_is_valid_method_name(const char *text) {
    if (*text == '<')
        return strcmp(text, "<init>") == 0 || strcmp(text, "<clinit>") == 0;
    return *text != '\0' && strpbrk(text, ".;[/<>") == NULL;
}
