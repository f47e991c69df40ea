/* vm/interpreter/link_trivial.c: calls that need no frame: of getters, setters, and methods that do nothing or return
 * a constant. Only the receiver's null check can fail in one, and that is the call's, so no stack trace changes. */
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/opcodes.h"

enum { LONGEST_TRIVIAL = 6 }; /* Bytes, and so bytecodes. */

typedef struct {
    Method *method;
    DecodedBytecode at[LONGEST_TRIVIAL];
    int length;
} Body;

static bool is_return(const DecodedBytecode *bytecode) {
    return bytecode->opcode >= BC_IRETURN && bytecode->opcode <= BC_RETURN;
}

static bool loads_parameter(const DecodedBytecode *bytecode, uint32_t index) {
    return bytecode->opcode >= BC_ILOAD && bytecode->opcode <= BC_ALOAD && bytecode->index == index;
}

/* False unless the method is short, takes no lock and ends in a return. */
static bool read_body(Method *method, Body *body) {
    const MethodInfo *info = method->info;
    if (info->code == NULL || info->code_length > LONGEST_TRIVIAL || (method->access & ACC_SYNCHRONIZED) ||
        method->class->state == CLASS_LOADED)
        return false;
    body->method = method;
    body->length = 0;
    for (uint32_t offset = 0; offset < info->code_length; offset = body->at[body->length++].next)
        if (!bytecode_decode(info->code, info->code_length, offset, &body->at[body->length]))
            return false;
    return body->length > 0 && is_return(&body->at[body->length - 1]);
}

/* Matches `this`, then the parameter if there are two loads, then `opcode`, then the return. */
static bool acts_on_this(const Body *body, int loads, Bytecode opcode) {
    return !method_is_static(body->method) && body->method->argument_count == loads && body->length == loads + 2 &&
           loads_parameter(&body->at[0], 0) && (loads == 1 || loads_parameter(&body->at[1], 1)) &&
           body->at[loads].opcode == opcode;
}

/* A name that does not resolve is left for the real call to complain of. Anything else, such as the exception of a
 * Thread.stop that arrived while a class was loading, stays pending. */
static void forget_linkage_error(Thread *self) {
    if (self->exception != NULL && exception_is(self->exception, "java/lang/LinkageError"))
        exception_take(self);
}

static Field *accessed_field(Thread *self, const Body *body) {
    const DecodedBytecode *access = &body->at[body->length - 2];
    Field *field = resolve_field(self, body->method, (uint16_t)access->index, access->opcode);
    forget_linkage_error(self);
    return field;
}

static bool does_nothing(Thread *self, const Body *body) {
    if (body->length == 1)
        return true;
    if (!acts_on_this(body, 1, BC_INVOKESPECIAL) || body->method->name[0] != '<')
        return false;
    Method *constructor = resolve_method(self, body->method, (uint16_t)body->at[1].index, BC_INVOKESPECIAL);
    forget_linkage_error(self);
    Body inner;
    return constructor != NULL && constructor->class == body->method->class->super &&
           constructor->class->display_index < DISPLAY_SIZE /* Bounds this recursion. */ &&
           read_body(constructor, &inner) && does_nothing(self, &inner);
}

static Linkage link_getter(const Field *field, Form form, bool cached) {
    if (!cached)
        return link_field(field, BC_GETFIELD, form);
    static const Handler by_size[] = {[1] = op_cached_get_byte, [4] = op_cached_get_int, [8] = op_cached_get_long};
    return (Linkage){.handler = field->access & ACC_VOLATILE ? NULL : by_size[kind_size(field->kind)],
                     .operand = slot_long(field->offset)};
}

Linkage link_trivial_call(Thread *self, Method *method, Form form, bool cached) {
    Body body;
    if (!read_body(method, &body))
        return (Linkage){0};
    if (acts_on_this(&body, 1, BC_GETFIELD)) {
        Field *field = accessed_field(self, &body);
        return field != NULL && field->kind == method->result_kind ? link_getter(field, form, cached) : (Linkage){0};
    }
    if (!cached && acts_on_this(&body, 2, BC_PUTFIELD)) {
        Field *field = accessed_field(self, &body);
        return field != NULL ? link_field(field, BC_PUTFIELD, FORM_SLOTS) : (Linkage){0};
    }
    bool returns_constant = body.length == 2 && body.at[0].opcode == BC_SIPUSH &&
                            (method->result_kind == 'I' || (uint32_t)body.at[0].value <= 1);
    if (returns_constant && (cached || method_is_static(method)))
        return (Linkage){.handler = cached ? op_cached_constant : op_constant, .operand = slot_int(body.at[0].value)};
    if (method->result_kind == 'V' && does_nothing(self, &body))
        return (Linkage){.handler = cached ? op_cached_constant : method_is_static(method) ? op_nop : op_null_check};
    return (Linkage){0};
}
