/* vm/verify/types.c: the verifier's types and their order (JVMS 4.10.1.2). Loading a class can fail or run user code,
 * so it is done only when names alone cannot answer. Any object passes for an interface; invokeinterface checks at run
 * time. */
#include "classfile/descriptor.h"
#include "vm/verify/verification.h"

#include <string.h>

Type type_of_letter(char letter) {
    return letter == 'I' ? TYPE_INT : letter == 'F' ? TYPE_FLOAT : letter == 'J' ? TYPE_LONG : TYPE_DOUBLE;
}

Type type_of_descriptor(Verifier *verifier, const char *descriptor) {
    if (!descriptor_is_reference(descriptor))
        return type_of_letter(descriptor_stack_kind(descriptor));
    Symbol name = descriptor_class_name(verifier->file->symbols, descriptor);
    verify_spend(verifier, symbol_length(name) / 4);
    return type_of_class(name);
}

static const ClassFile *file_of(Verifier *verifier, void *class) {
    return verifier->environment->classfile(verifier->environment->context, class);
}

static void *superclass_of(Verifier *verifier, void *class) {
    return verify_spend(verifier, 4) ? verifier->environment->superclass(verifier->environment->context, class) : NULL;
}

/* A hidden class is in no loader's table, so the verified class's own name is never looked up. */
static void *load(Verifier *verifier, Type type) {
    if (!verify_spend(verifier, 16))
        return NULL;
    if (type == verifier->this_type)
        return verifier->environment->current;
    void *class = verifier->environment->load(verifier->environment->context, type_name(type));
    verifier->failed = class == NULL;
    return class;
}

void *type_superclass_named(Verifier *verifier, void *class, Symbol name) {
    while (class != NULL && file_of(verifier, class)->name != name)
        class = superclass_of(verifier, class);
    return class;
}

static bool holds_references(Type type) { return type_is_array(type) && descriptor_is_reference(type_name(type) + 1); }

static Type element_of(Verifier *verifier, Type array) { return type_of_descriptor(verifier, type_name(array) + 1); }

static bool is_array_interface(Type type) {
    return strcmp(type_name(type), "java/lang/Cloneable") == 0 || strcmp(type_name(type), "java/io/Serializable") == 0;
}

bool type_is_assignable(Verifier *verifier, Type from, Type to) {
    if (from == to || to == TYPE_TOP)
        return true;
    if (type_kind(to) != TYPE_REFERENCE || !type_is_object(from))
        return false;
    if (from == TYPE_NULL || to == verifier->object_type)
        return true;
    if (type_is_array(to))
        return holds_references(from) && holds_references(to) &&
               type_is_assignable(verifier, element_of(verifier, from), element_of(verifier, to));
    if (type_is_array(from))
        return is_array_interface(to);
    void *target = load(verifier, to);
    if (target == NULL)
        return false;
    return (file_of(verifier, target)->access & ACC_INTERFACE) ||
           type_superclass_named(verifier, load(verifier, from), type_name(to)) != NULL;
}

static Type common_superclass(Verifier *verifier, Type left, Type right) {
    void *left_class = load(verifier, left);
    void *right_class = load(verifier, right);
    for (; left_class != NULL; left_class = superclass_of(verifier, left_class)) {
        Symbol name = file_of(verifier, left_class)->name;
        if (type_superclass_named(verifier, right_class, name) != NULL)
            return type_of_class(name);
    }
    return verifier->object_type;
}

/* The most exact type that both can be assigned to (JVMS 4.10.2.2). */
Type type_merge(Verifier *verifier, Type left, Type right) {
    if (left == right)
        return left;
    if (!type_is_object(left) || !type_is_object(right))
        return TYPE_TOP;
    if (left == TYPE_NULL || right == TYPE_NULL)
        return left == TYPE_NULL ? right : left;
    if (holds_references(left) && holds_references(right)) {
        Type element = type_merge(verifier, element_of(verifier, left), element_of(verifier, right));
        return type_of_class(descriptor_array_of(verifier->file->symbols, type_name(element)));
    }
    if (type_is_array(left) || type_is_array(right) || left == verifier->object_type || right == verifier->object_type)
        return verifier->object_type;
    return common_superclass(verifier, left, right);
}

const char *type_text(Verifier *verifier, Type type) {
    Buffer text = {0};
    switch (type_kind(type)) {
    case TYPE_TOP: return "top (no usable value)";
    case TYPE_INT: return "int";
    case TYPE_FLOAT: return "float";
    case TYPE_LONG: return "long";
    case TYPE_DOUBLE: return "double";
    case TYPE_SECOND_HALF: return "second half";
    case TYPE_NULL: return "null";
    case TYPE_UNINITIALIZED_THIS: return "uninitializedThis";
    case TYPE_UNINITIALIZED: buffer_printf(&text, "uninitialized(%u)", type_offset(type)); break;
    case TYPE_RETURN_ADDRESS: buffer_printf(&text, "returnAddress(%u)", type_offset(type)); break;
    case TYPE_REFERENCE: descriptor_print_class(&text, type_name(type)); break;
    }
    const char *copy = arena_copy(&verifier->arena, text.data, text.length + 1);
    buffer_free(&text);
    return copy;
}
