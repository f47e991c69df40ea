/* vm/verify/handlers.c: any instruction may throw, so its locals flow to every handler whose range holds it
 * (JVMS 4.10.1.6). */
#include "vm/verify/verification.h"

static Type caught_type(const Verifier *verifier, ExceptionEntry entry) {
    return entry.catch_type != 0 ? type_of_class(constant_class_name(verifier->file, entry.catch_type))
                                 : verifier->throwable_type;
}

static void check_entry(Verifier *verifier, ExceptionEntry entry) {
    if (!constraints_is_instruction(verifier, entry.start) || !constraints_is_instruction(verifier, entry.handler) ||
        (entry.end != verifier->method->code_length && !constraints_is_instruction(verifier, entry.end)))
        return verify_fail(verifier, verify_bad_handler, "one of %u, %u and %u is inside an instruction", entry.start,
                           entry.end, entry.handler);
    verifier->instruction.offset = entry.handler;
    if (verifier->method->max_stack == 0)
        verify_fail(verifier, "Operand stack overflow", "max_stack is 0, but a handler starts with its exception");
    Type caught = caught_type(verifier, entry);
    if (!type_is_assignable(verifier, caught, verifier->throwable_type))
        verify_fail(verifier, "Catch type is not a subclass of Throwable", "expected java.lang.Throwable, found %s",
                    type_text(verifier, caught));
}

void handlers_prepare(Verifier *verifier) {
    const MethodInfo *method = verifier->method;
    for (unsigned i = 0; i < method->handler_count && !verifier->failed; i++) {
        ExceptionEntry entry = method_info_handler(method, i);
        check_entry(verifier, entry);
        verifier->marks[entry.handler] |= MARK_JOIN;
    }
    verifier->handlers = handler_index_make(&verifier->arena, method);
    verify_spend(verifier, verifier->handlers.link_count * sizeof(HandlerLink));
}

void handlers_visit(Verifier *verifier) {
    uint32_t offset = verifier->instruction.offset;
    if (!verifier->handlers_stale && !verifier->handlers.starts[offset])
        return;
    verifier->handlers_stale = false;
    for (const HandlerLink *link = handler_index_near(&verifier->handlers, offset);
         link != NULL && verify_spend(verifier, 2); link = link->next) {
        if (offset < link->entry.start || offset >= link->entry.end)
            continue;
        Type caught = caught_type(verifier, link->entry);
        Frame thrown = verifier->frame;
        thrown.stack = &caught;
        thrown.depth = 1;
        verifier->flow_to(verifier, link->entry.handler, &thrown);
    }
}
