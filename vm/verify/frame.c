/* vm/verify/frame.c: the current frame: the types in the locals and on the operand stack. */
#include "classfile/descriptor.h"
#include "vm/verify/verification.h"

#include <string.h>

/* The parser has checked that the arguments fit in the locals. */
void frame_enter_method(Verifier *verifier) {
    const MethodInfo *method = verifier->method;
    Frame *frame = &verifier->frame;
    *frame = (Frame){.locals = frame->locals, .stack = frame->stack};
    verifier->saved_locals = NULL;
    if (!(method->access & ACC_STATIC)) {
        frame->this_uninitialized = *method->name == '<' && verifier->file->super_name != NULL;
        frame_store(verifier, 0, frame->this_uninitialized ? TYPE_UNINITIALIZED_THIS : verifier->this_type);
    }
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        frame_store(verifier, frame->local_count, type_of_descriptor(verifier, type));
}

Type *frame_copy_types(Verifier *verifier, const Type *types, uint32_t count, uint32_t capacity) {
    Type *copy = verify_allocate(verifier, capacity * sizeof(Type));
    return memcpy(copy, types, count * sizeof(Type));
}

/* `frame` may be the current frame or a variant of it, as for a handler. */
bool frame_shares_locals(const Verifier *verifier, const Frame *frame, const Frame *saved) {
    return frame->locals == verifier->frame.locals && saved->locals == verifier->saved_locals &&
           saved->local_count <= frame->local_count;
}

Frame *frame_save(Verifier *verifier, const Frame *frame) {
    Frame *saved = verify_allocate(verifier, sizeof *saved);
    *saved = *frame;
    saved->stack = frame_copy_types(verifier, frame->stack, frame->depth, frame->depth);
    bool is_current = frame->locals == verifier->frame.locals;
    if (is_current && verifier->saved_locals != NULL)
        saved->locals = verifier->saved_locals;
    else
        saved->locals = frame_copy_types(verifier, frame->locals, frame->local_count, frame->local_count);
    if (is_current)
        verifier->saved_locals = saved->locals;
    return saved;
}

void frame_restore(Verifier *verifier, const Frame *saved) {
    Frame *frame = &verifier->frame;
    if (!frame_shares_locals(verifier, frame, saved) && verify_spend(verifier, saved->local_count / 4))
        memcpy(frame->locals, saved->locals, saved->local_count * sizeof(Type));
    if (!verify_spend(verifier, saved->depth))
        return;
    memcpy(frame->stack, saved->stack, saved->depth * sizeof(Type));
    *frame = (Frame){frame->locals,     frame->stack, saved->local_count, saved->depth, saved->this_uninitialized,
                     saved->subroutines};
    verifier->saved_locals = saved->locals;
    verifier->handlers_stale = true;
}

void frame_push(Verifier *verifier, Type type) {
    Frame *frame = &verifier->frame;
    if (frame->depth + 1 + type_is_wide(type) > verifier->method->max_stack)
        return verify_fail(verifier, "Operand stack overflow", "max_stack is %u", verifier->method->max_stack);
    frame->stack[frame->depth++] = type;
    if (type_is_wide(type))
        frame->stack[frame->depth++] = TYPE_SECOND_HALF;
}

static void refuse_empty_stack(Verifier *verifier, const char *expected) {
    verify_fail(verifier, "Operand stack underflow", "expected %s, found an empty stack", expected);
}

/* `found` has just been popped. */
void frame_refuse_operand(Verifier *verifier, const char *expected, Type found) {
    if (found == TYPE_SECOND_HALF && verifier->frame.depth > 0)
        found = verifier->frame.stack[verifier->frame.depth - 1];
    verify_fail(verifier, "Bad type on operand stack", "expected %s, found %s", expected, type_text(verifier, found));
}

Type frame_pop_slot(Verifier *verifier, const char *expected) {
    if (verifier->frame.depth > 0)
        return verifier->frame.stack[--verifier->frame.depth];
    refuse_empty_stack(verifier, expected);
    return TYPE_TOP;
}

Type frame_pop(Verifier *verifier, Type expected) {
    Frame *frame = &verifier->frame;
    if (frame->depth == 0) {
        refuse_empty_stack(verifier, type_text(verifier, expected));
        return TYPE_TOP;
    }
    Type found = frame->stack[--frame->depth];
    if (found == TYPE_SECOND_HALF && frame->depth > 0)
        found = frame->stack[--frame->depth];
    if (found != expected && !type_is_assignable(verifier, found, expected))
        frame_refuse_operand(verifier, type_text(verifier, expected), found);
    return found;
}

static void set_local(Verifier *verifier, uint32_t index, Type type) {
    Frame *frame = &verifier->frame;
    if (frame->subroutines != NULL) {
        frame->subroutines = subroutines_note_store(verifier, frame->subroutines, index);
        verifier->handlers_stale = true;
    }
    if (frame_local(frame, index) == type)
        return;
    if (index >= frame->local_count)
        verify_spend(verifier, (index - frame->local_count) / 4);
    while (frame->local_count <= index)
        frame->locals[frame->local_count++] = TYPE_TOP;
    frame->locals[index] = type;
    verifier->saved_locals = NULL;
    verifier->handlers_stale = true;
}

void frame_store(Verifier *verifier, uint32_t index, Type type) {
    set_local(verifier, index, type);
    if (type_is_wide(type))
        set_local(verifier, index + 1, TYPE_SECOND_HALF);
}

void frame_replace(Verifier *verifier, Type old, Type new) {
    Frame *frame = &verifier->frame;
    verify_spend(verifier, (frame->local_count + frame->depth) / 2);
    for (uint32_t i = 0; i < frame->local_count && !verifier->failed; i++)
        if (frame->locals[i] == old)
            set_local(verifier, i, new);
    for (uint32_t i = 0; i < frame->depth; i++)
        if (frame->stack[i] == old)
            frame->stack[i] = new;
}
