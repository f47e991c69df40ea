/* vm/verify/members.c: the rules for fields and calls: their operands, the initialisation of objects (JVMS 4.10.2.4),
 * and the use of protected members (JVMS 4.10.1.8). */
#include "classfile/descriptor.h"
#include "vm/verify/verification.h"

#include <string.h>

typedef enum { PROTECTION_UNKNOWN, PROTECTION_NONE, PROTECTION_APPLIES } Protection;
enum { NOT_DECLARED = -1 };

/* The access flags with which `file` itself declares the member. */
static int declared_access(Verifier *verifier, const ClassFile *file, MemberConstant member) {
    bool is_method = *member.descriptor == '(';
    verify_spend(verifier, is_method ? file->method_count : file->field_count);
    for (unsigned i = 0; is_method && i < file->method_count; i++)
        if (file->methods[i].name == member.name && file->methods[i].descriptor == member.descriptor)
            return file->methods[i].access;
    for (unsigned i = 0; !is_method && i < file->field_count; i++)
        if (file->fields[i].name == member.name && file->fields[i].descriptor == member.descriptor)
            return file->fields[i].access;
    return NOT_DECLARED;
}

/* Is it a protected member of a superclass, declared in another package? */
static Protection find_protection(Verifier *verifier, MemberConstant member) {
    const VerifierEnvironment *environment = verifier->environment;
    void *context = environment->context;
    void *class = type_superclass_named(verifier, environment->superclass(context, environment->current), member.owner);
    for (; class != NULL; class = environment->superclass(context, class)) {
        int access = declared_access(verifier, environment->classfile(context, class), member);
        if (access != NOT_DECLARED)
            return (access & ACC_PROTECTED) && !environment->same_package(context, environment->current, class)
                       ? PROTECTION_APPLIES
                       : PROTECTION_NONE;
    }
    return PROTECTION_NONE;
}

/* A class may use such a member only on objects of its own kind. */
static void check_protected(Verifier *verifier, MemberConstant member, Type receiver) {
    uint8_t *protection = &verifier->protection[verifier->instruction.index];
    if (receiver == verifier->this_type || receiver == TYPE_NULL || verifier->failed)
        return;
    if (*protection == PROTECTION_UNKNOWN)
        *protection = find_protection(verifier, member);
    if (*protection == PROTECTION_NONE || (type_is_array(receiver) && strcmp(member.name, "clone") == 0))
        return;
    /* Object passes for any interface elsewhere, but must not give an interface the use of Object.clone. */
    if (receiver == verifier->object_type || !type_is_assignable(verifier, receiver, verifier->this_type))
        verify_fail(verifier, "Bad access to protected data", "expected %s, found %s",
                    type_text(verifier, verifier->this_type), type_text(verifier, receiver));
}

static void pop_receiver(Verifier *verifier, MemberConstant member) {
    check_protected(verifier, member, frame_pop(verifier, type_of_class(member.owner)));
}

/* A constructor may set its class's own fields before it calls super(), as javac does for captured variables. */
static bool sets_own_field_early(Verifier *verifier, MemberConstant field) {
    const Frame *frame = &verifier->frame;
    return frame->depth > 0 && frame->stack[frame->depth - 1] == TYPE_UNINITIALIZED_THIS &&
           field.owner == verifier->file->name && declared_access(verifier, verifier->file, field) != NOT_DECLARED;
}

void member_access_field(Verifier *verifier) {
    Bytecode opcode = verifier->instruction.opcode;
    MemberConstant field = constant_member(verifier->file, verifier->instruction.index);
    Type type = type_of_descriptor(verifier, field.descriptor);
    bool is_put = opcode == BC_PUTFIELD || opcode == BC_PUTSTATIC;
    if (is_put)
        frame_pop(verifier, type);
    if (opcode == BC_PUTFIELD && sets_own_field_early(verifier, field))
        frame_pop(verifier, TYPE_UNINITIALIZED_THIS);
    else if (opcode >= BC_GETFIELD && *field.owner == '[')
        verify_fail(verifier, "Expecting reference to class", "an array has no fields");
    else if (opcode >= BC_GETFIELD)
        pop_receiver(verifier, field);
    if (!is_put)
        frame_push(verifier, type);
}

static void pop_arguments(Verifier *verifier, Symbol descriptor) {
    const char *parameters[DESCRIPTOR_MAX_PARAMETER_SLOTS];
    unsigned count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type))
        parameters[count++] = type;
    while (count > 0 && !verifier->failed)
        frame_pop(verifier, type_of_descriptor(verifier, parameters[--count]));
}

/* A constructor call makes every copy of its receiver usable. */
static void initialize(Verifier *verifier, MemberConstant constructor) {
    const ClassFile *file = verifier->file;
    Type receiver = frame_pop_slot(verifier, "an uninitialized object");
    if (!type_is_uninitialized(receiver))
        return frame_refuse_operand(verifier, "an uninitialized object", receiver);
    bool is_this = receiver == TYPE_UNINITIALIZED_THIS;
    Symbol class =
        is_this ? file->name : constant_class_name(file, bytes_u2(verifier->method->code + type_offset(receiver) + 1));
    if (constructor.owner != class && !(is_this && constructor.owner == file->super_name))
        return verify_fail(verifier, "Call to wrong <init> method", "expected one of %s%s, found one of %s",
                           type_text(verifier, type_of_class(class)), is_this ? " or its superclass" : "",
                           type_text(verifier, type_of_class(constructor.owner)));
    check_protected(verifier, constructor, type_of_class(class));
    frame_replace(verifier, receiver, type_of_class(class));
    /* A constructor that throws may have run in part, so a handler can count on neither state of the object. */
    handlers_visit(verifier);
    if (is_this) {
        verifier->frame.this_uninitialized = false;
        verifier->handlers_stale = true;
    }
}

static bool is_self_or_direct_supertype(Verifier *verifier, Symbol name) {
    const ClassFile *file = verifier->file;
    verify_spend(verifier, file->interface_count);
    for (unsigned i = 0; i < file->interface_count; i++)
        if (file->interfaces[i] == name)
            return true;
    return name == file->name || name == file->super_name;
}

static void invoke_special(Verifier *verifier, MemberConstant method) {
    bool in_interface = constant_tag(verifier->file, verifier->instruction.index) == CONSTANT_INTERFACE_METHODREF;
    Type owner = type_of_class(method.owner);
    if (!is_self_or_direct_supertype(verifier, method.owner) &&
        (in_interface || !type_is_assignable(verifier, verifier->this_type, owner)))
        verify_fail(verifier, "Bad invokespecial instruction",
                    "expected this class, a superclass or a direct superinterface, found %s",
                    type_text(verifier, owner));
    frame_pop(verifier, verifier->this_type);
}

void member_invoke(Verifier *verifier) {
    Bytecode opcode = verifier->instruction.opcode;
    uint32_t index = verifier->instruction.index;
    MemberConstant method = opcode == BC_INVOKEDYNAMIC
                                ? (MemberConstant){.descriptor = constant_dynamic(verifier->file, index).descriptor}
                                : constant_member(verifier->file, index);
    pop_arguments(verifier, method.descriptor);
    if (opcode == BC_INVOKEVIRTUAL)
        pop_receiver(verifier, method);
    else if (opcode == BC_INVOKEINTERFACE)
        frame_pop(verifier, type_of_class(method.owner));
    else if (opcode == BC_INVOKESPECIAL && *method.name == '<')
        initialize(verifier, method);
    else if (opcode == BC_INVOKESPECIAL)
        invoke_special(verifier, method);
    const char *result = descriptor_return_type(method.descriptor);
    if (*result != 'V')
        frame_push(verifier, type_of_descriptor(verifier, result));
}
