/* vm/verify/inference.c: verification by type inference (JVMS 4.10.2), for classes without stack maps. A frame is kept
 * wherever paths meet. Each frame that arrives is merged into it, and if that changes it, the code from there is run
 * again. Merging only ever makes a type more general, so this ends. */
#include "vm/verify/verification.h"

typedef struct Caller {
    struct Caller *next;
    uint32_t jsr;
    uint32_t return_point;
} Caller;

/* What is known of the subroutine at some offset. */
typedef struct {
    Caller *callers;
    uint32_t ret; /* The offset of its one ret; 0, where no ret can be valid, until that is reached. */
} Callee;

typedef struct Inference {
    uint64_t *pending; /* A bit for each offset whose frame has changed since it was last run. */
    Callee *callees;   /* By offset; NULL in a method without jsr. */
} Inference;

static void set_pending(Verifier *verifier, uint32_t offset) {
    verifier->inference->pending[offset / 64] |= (uint64_t)1 << offset % 64;
}

/* Takes the first pending offset from `*offset` on, and wraps around at the end. Sweeping forwards means that most
 * frames have met all their predecessors before they are run. */
static bool take_pending(Verifier *verifier, uint32_t *offset) {
    uint32_t word_count = verifier->method->code_length / 64 + 1;
    for (uint32_t i = 0; i < word_count && verify_spend(verifier, 2); i++) {
        uint32_t index = (*offset / 64 + i) % word_count;
        uint64_t *word = &verifier->inference->pending[index];
        if (*word != 0) {
            *offset = 64 * index + __builtin_ctzll(*word);
            *word &= *word - 1;
            return true;
        }
    }
    return false;
}

static void merge_locals(Verifier *verifier, Frame *kept, const Frame *frame) {
    const Type *shared = kept->locals;
    if (frame_shares_locals(verifier, frame, kept))
        return;
    if (frame->local_count < kept->local_count)
        kept->local_count = frame->local_count;
    verify_spend(verifier, kept->local_count);
    for (uint32_t i = 0; i < kept->local_count && !verifier->failed; i++) {
        Type merged = type_merge(verifier, kept->locals[i], frame->locals[i]);
        if (merged == kept->locals[i])
            continue;
        if (kept->locals == shared)
            kept->locals = frame_copy_types(verifier, shared, kept->local_count, kept->local_count);
        kept->locals[i] = merged;
    }
}

/* Returns whether the kept stack changed. A local may become unusable, but an operand may not. */
static bool merge_stack(Verifier *verifier, uint32_t target, Frame *kept, const Frame *frame) {
    bool changed = false;
    if (kept->depth != frame->depth)
        verify_fail(verifier, "Inconsistent stack height", "expected %u slots, found %u, where paths meet at %u",
                    kept->depth, frame->depth, target);
    verify_spend(verifier, 8 + kept->depth);
    for (uint32_t i = 0; i < kept->depth && !verifier->failed; i++) {
        Type merged = type_merge(verifier, kept->stack[i], frame->stack[i]);
        if (merged == TYPE_TOP)
            verify_fail(verifier, "Mismatched stack types", "expected %s, found %s, where paths meet at %u",
                        type_text(verifier, kept->stack[i]), type_text(verifier, frame->stack[i]), target);
        changed |= merged != kept->stack[i];
        kept->stack[i] = merged;
    }
    return changed;
}

static void merge_into(Verifier *verifier, uint32_t target, const Frame *frame) {
    Frame *kept = verifier->frames[target];
    if (kept == NULL) {
        verifier->frames[target] = frame_save(verifier, frame);
        return set_pending(verifier, target);
    }
    Frame before = *kept;
    bool stack_changed = merge_stack(verifier, target, kept, frame);
    merge_locals(verifier, kept, frame);
    kept->this_uninitialized |= frame->this_uninitialized;
    kept->subroutines = subroutines_merge(verifier, kept->subroutines, frame->subroutines);
    if (stack_changed || kept->locals != before.locals || kept->local_count != before.local_count ||
        kept->this_uninitialized != before.this_uninitialized || kept->subroutines != before.subroutines)
        set_pending(verifier, target);
}

/* Every compiler's subroutines do, and the translator and the collector count on it. */
static bool keeps_stack_shape(const Frame *at_jsr, const Frame *at_ret) {
    bool same = at_jsr->depth == at_ret->depth;
    for (uint32_t i = 0; same && i < at_jsr->depth; i++)
        same = at_jsr->stack[i] == at_ret->stack[i] ||
               (type_is_object(at_jsr->stack[i]) && type_is_object(at_ret->stack[i]));
    return same;
}

/* The frame after a jsr is made from two others, the jsr's and the ret's, so it is made again when either changes. */
static void return_to(Verifier *verifier, uint32_t entry, const Caller *caller) {
    uint32_t ret = verifier->inference->callees[entry].ret;
    if (ret == 0 || verifier->frames[caller->jsr] == NULL)
        return;
    const Subroutine *left = subroutines_find(verifier, verifier->frames[ret]->subroutines, entry);
    if (left == NULL)
        return verify_fail(verifier, "Illegal return from subroutine",
                           "the ret at %u can be reached without a jsr to %u", ret, entry);
    if (caller->return_point == verifier->method->code_length)
        return verify_fail(verifier, "Control flow falls through code end", "nothing follows the jsr at %u",
                           caller->jsr);
    if (!keeps_stack_shape(verifier->frames[caller->jsr], verifier->frames[ret]))
        return verify_fail(verifier, "Illegal return from subroutine",
                           "Bobbin needs the ret at %u to leave the operand stack as the jsr at %u found it", ret,
                           caller->jsr);
    Frame after = subroutines_return(verifier, verifier->frames[caller->jsr], verifier->frames[ret], left);
    merge_into(verifier, caller->return_point, &after);
}

static void apply_jsr(Verifier *verifier, const DecodedBytecode *instruction) {
    Frame *frame = &verifier->frame;
    uint32_t entry = instruction->target;
    if (subroutines_find(verifier, frame->subroutines, entry) != NULL)
        return verify_fail(verifier, "Recursive call to jsr entry", "the subroutine at %u is already running", entry);
    frame_push(verifier, type_at_offset(TYPE_RETURN_ADDRESS, entry));
    frame->subroutines = subroutines_enter(verifier, frame->subroutines, entry);
    merge_into(verifier, entry, frame);
    return_to(verifier, entry, &(Caller){.jsr = instruction->offset, .return_point = instruction->next});
}

static void apply_ret(Verifier *verifier, const DecodedBytecode *instruction) {
    Type address = frame_local(&verifier->frame, instruction->index);
    if (type_kind(address) != TYPE_RETURN_ADDRESS)
        return verify_fail(verifier, "Bad local variable type", "expected a return address, found %s",
                           type_text(verifier, address));
    Callee *callee = &verifier->inference->callees[type_offset(address)];
    if (callee->ret != 0 && callee->ret != instruction->offset)
        return verify_fail(verifier, "Multiple returns to single jsr", "the subroutine also returns at %u",
                           callee->ret);
    callee->ret = instruction->offset;
    for (const Caller *caller = callee->callers; caller != NULL && verify_spend(verifier, 1); caller = caller->next)
        return_to(verifier, type_offset(address), caller);
}

/* Lists each subroutine's callers, and has a frame kept at every jsr and ret. */
static void find_subroutines(Verifier *verifier, Inference *inference) {
    const MethodInfo *method = verifier->method;
    DecodedBytecode at;
    for (uint32_t offset = 0; bytecode_decode(method->code, method->code_length, offset, &at); offset = at.next) {
        if (at.opcode == BC_JSR || at.opcode == BC_RET)
            verifier->marks[offset] |= MARK_JOIN;
        if (at.opcode != BC_JSR)
            continue;
        if (inference->callees == NULL)
            inference->callees = verify_allocate(verifier, method->code_length * sizeof(Callee));
        Caller *caller = verify_allocate(verifier, sizeof *caller);
        *caller = (Caller){inference->callees[at.target].callers, offset, at.next};
        inference->callees[at.target].callers = caller;
    }
}

/* Runs from a kept frame until control leaves, or comes to another. */
static void run_from(Verifier *verifier, uint32_t offset) {
    DecodedBytecode *instruction = &verifier->instruction;
    frame_restore(verifier, verifier->frames[offset]);
    for (; verify_spend(verifier, 16); offset = instruction->next) {
        bytecode_decode(verifier->method->code, verifier->method->code_length, offset, instruction);
        handlers_visit(verifier);
        if (instruction->opcode == BC_JSR)
            return apply_jsr(verifier, instruction);
        if (instruction->opcode == BC_RET)
            return apply_ret(verifier, instruction);
        instruction_apply(verifier);
        if (verifier->failed || !bytecode_falls_through(instruction->opcode))
            return;
        if (verifier->marks[instruction->next] & MARK_JOIN)
            return merge_into(verifier, instruction->next, &verifier->frame);
    }
}

static void note_endless_calls(const Verifier *verifier, const Callee *callees) {
    const VerifierEnvironment *environment = verifier->environment;
    for (const Callee *callee = callees; callee < callees + verifier->method->code_length; callee++)
        for (const Caller *caller = callee->callers; caller != NULL && callee->ret == 0; caller = caller->next)
            environment->note_endless_call(environment->context, verifier->method->code + caller->jsr);
}

void verify_by_inference(Verifier *verifier) {
    Inference *inference = verifier->inference = verify_allocate(verifier, sizeof *inference);
    inference->pending = verify_allocate(verifier, (verifier->method->code_length / 64 + 1) * sizeof(uint64_t));
    verifier->flow_to = merge_into;
    find_subroutines(verifier, inference);
    merge_into(verifier, 0, &verifier->frame);
    for (uint32_t offset = 0; take_pending(verifier, &offset);)
        run_from(verifier, offset);
    if (!verifier->failed && inference->callees != NULL && verifier->environment->note_endless_call != NULL)
        note_endless_calls(verifier, inference->callees);
}
