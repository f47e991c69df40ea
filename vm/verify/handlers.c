/* vm/verify/handlers.c: any instruction may throw, so its locals flow to every handler whose range holds it
 * (JVMS 4.10.1.6). Handlers are filed by stretch of code, so that an instruction looks only at those near it. */
#include "vm/verify/verification.h"

enum { STRETCH = 512 };

typedef struct HandlerList {
    struct HandlerList *next;
    ExceptionEntry entry;
} HandlerList;

static Type caught_type(const Verifier *verifier, ExceptionEntry entry) {
    return entry.catch_type != 0 ? type_of_class(constant_class_name(verifier->file, entry.catch_type))
                                 : verifier->throwable_type;
}

static void check_entry(Verifier *verifier, ExceptionEntry entry) {
    if (!constraints_is_instruction(verifier, entry.start) || !constraints_is_instruction(verifier, entry.handler) ||
        (entry.end != verifier->method->code_length && !constraints_is_instruction(verifier, entry.end)))
        return verify_fail(verifier, "Illegal exception table entry", "one of %u, %u and %u is inside an instruction",
                           entry.start, entry.end, entry.handler);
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
    verifier->handlers = verify_allocate(verifier, (method->code_length / STRETCH + 1) * sizeof(HandlerList *));
    for (unsigned i = 0; i < method->handler_count && !verifier->failed; i++) {
        ExceptionEntry entry = method_info_handler(method, i);
        check_entry(verifier, entry);
        verifier->marks[entry.start] |= MARK_TRY;
        verifier->marks[entry.handler] |= MARK_JOIN;
        for (int stretch = entry.start / STRETCH; stretch <= (entry.end - 1) / STRETCH; stretch++) {
            HandlerList *link = verify_allocate(verifier, sizeof *link);
            *link = (HandlerList){verifier->handlers[stretch], entry};
            verifier->handlers[stretch] = link;
        }
    }
}

void handlers_visit(Verifier *verifier) {
    uint32_t offset = verifier->instruction.offset;
    if (!verifier->handlers_stale && !(verifier->marks[offset] & MARK_TRY))
        return;
    verifier->handlers_stale = false;
    for (HandlerList *link = verifier->handlers[offset / STRETCH]; link != NULL && verify_spend(verifier, 2);
         link = link->next) {
        if (offset < link->entry.start || offset >= link->entry.end)
            continue;
        Type caught = caught_type(verifier, link->entry);
        Frame thrown = verifier->frame;
        thrown.stack = &caught;
        thrown.depth = 1;
        verifier->flow_to(verifier, link->entry.handler, &thrown);
    }
}
