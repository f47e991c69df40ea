#include "vm/translator/reference_map.h"

#include "classfile/descriptor.h"
#include "classfile/effect.h"
#include "classfile/handler_index.h"
#include "vm/classes/loader.h"
#include "vm/translator/translation.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t top; /* The first slot above the operand stack. */
    bool waiting;
    uint64_t references[];
} State;

/* A data-flow analysis over the bytecode. States only lose bits, so it ends. */
typedef struct {
    const Code *code;
    const MethodInfo *info;
    size_t words;
    State **states; /* By offset: where a jump or an exception leads, and at `goal`. */
    uint16_t *waiting;
    size_t waiting_count;
    uint32_t goal;
    HandlerIndex handlers;
    Arena scratch;
} Flow;

static bool bit(const uint64_t *bits, size_t index) { return bits[index / 64] >> (index % 64) & 1; }

static void set_bit(uint64_t *bits, size_t index, bool value) {
    bits[index / 64] = (bits[index / 64] & ~(UINT64_C(1) << index % 64)) | (uint64_t)value << index % 64;
}

static size_t state_size(const Flow *flow) { return sizeof(State) + flow->words * sizeof(uint64_t); }

static void merge(Flow *flow, uint32_t offset, const State *state) {
    State *known = flow->states[offset];
    bool changed = known == NULL;
    if (known == NULL)
        known = flow->states[offset] = arena_copy(&flow->scratch, state, state_size(flow));
    for (size_t word = 0; word < flow->words; word++) {
        changed |= (known->references[word] & ~state->references[word]) != 0;
        known->references[word] &= state->references[word];
    }
    if (changed && !known->waiting) {
        known->waiting = true;
        flow->waiting[flow->waiting_count++] = (uint16_t)offset;
    }
}

static void merge_into_handlers(Flow *flow, uint32_t offset, State *state) {
    uint32_t start = flow->code->stack_start, top = state->top;
    bool first = bit(state->references, start);
    state->top = start + 1;
    set_bit(state->references, start, true);
    for (const HandlerLink *link = handler_index_near(&flow->handlers, offset); link != NULL; link = link->next)
        if (offset >= link->entry.start && offset < link->entry.end)
            merge(flow, link->entry.handler, state);
    state->top = top;
    set_bit(state->references, start, first);
}

static void push_kind(State *state, char kind) {
    for (uint32_t index = 0; index < kind_positions(kind); index++)
        set_bit(state->references, state->top++, kind == 'A');
}

static void shuffle(State *state, Bytecode opcode) {
    Shuffle shape = bytecode_shuffle(opcode);
    uint32_t deepest = state->top - shape.copied - shape.skipped;
    bool before[4] = {0};
    for (uint32_t index = 0; index < shape.copied + shape.skipped; index++)
        before[index] = bit(state->references, deepest + index);
    state->top = deepest;
    for (uint32_t index = 0; index < shape.copied; index++)
        push_kind(state, before[shape.skipped + index] ? 'A' : 'I');
    for (uint32_t index = 0; index < shape.copied + shape.skipped; index++)
        push_kind(state, before[opcode == BC_SWAP ? 1 - index : index] ? 'A' : 'I');
}

static void step(const Flow *flow, const DecodedBytecode *bytecode, State *state) {
    const ClassFile *file = flow->code->method->class->file;
    Bytecode opcode = bytecode->opcode;
    if (opcode >= BC_DUP && opcode <= BC_SWAP)
        return shuffle(state, opcode);
    state->top -= bytecode_popped_positions(file, bytecode);
    if (opcode >= BC_ISTORE && opcode <= BC_ASTORE)
        set_bit(state->references, code_local_slot(flow->code, bytecode->index, false), opcode == BC_ASTORE);
    push_kind(state, bytecode_result_kind(file, bytecode));
}

static void follow(Flow *flow, uint32_t offset, State *state) {
    for (bool locals_are_new = true;;) {
        DecodedBytecode bytecode = decode_at(flow->info, offset);
        if (locals_are_new || flow->handlers.starts[offset])
            merge_into_handlers(flow, offset, state);
        locals_are_new = bytecode.opcode >= BC_ISTORE && bytecode.opcode <= BC_ASTORE;
        step(flow, &bytecode, state);
        if (bytecode_has_target(bytecode.opcode))
            merge(flow, (uint32_t)bytecode.target, state);
        for (uint32_t index = 0; index < bytecode.case_count; index++)
            merge(flow, (uint32_t)bytecode_case(&bytecode, index).target, state);
        if (!continues_after(flow->code->method, &bytecode))
            return;
        state->top -= bytecode.opcode == BC_JSR;
        offset = bytecode.next;
        if (offset == flow->goal || flow->states[offset] != NULL)
            return merge(flow, offset, state);
    }
}

static void mark_arguments(const Method *method, uint64_t *references) {
    size_t argument = 0;
    if (!method_is_static(method))
        set_bit(references, argument++, true);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        set_bit(references, argument++, descriptor_is_reference(type));
}

static void analyze(const Code *code, const Origin *origin, uint64_t *references, size_t words) {
    Flow flow = {.code = code, .info = code->method->info, .words = words, .goal = origin->bytecode_offset};
    flow.states = arena_allocate(&flow.scratch, flow.info->code_length * sizeof(State *));
    flow.waiting = arena_allocate(&flow.scratch, flow.info->code_length * sizeof(uint16_t));
    flow.handlers = handler_index_make(&flow.scratch, flow.info);
    State *state = arena_allocate(&flow.scratch, state_size(&flow));
    state->top = code->stack_start;
    mark_arguments(code->method, state->references);
    merge(&flow, 0, state);
    while (flow.waiting_count > 0) {
        uint32_t offset = flow.waiting[--flow.waiting_count];
        flow.states[offset]->waiting = false;
        follow(&flow, offset, memcpy(state, flow.states[offset], state_size(&flow)));
    }
    const State *goal = flow.states[flow.goal];
    for (uint32_t slot = 0; slot < goal->top; slot++) {
        uint32_t position = slot - code->stack_start;
        bool deferred = position < DEFERRABLE_POSITIONS && (origin->deferred >> position & 1);
        /* With subroutines, the second set of locals is all references and the first has none. */
        bool in_locals = slot < 2U * code->reference_start;
        set_bit(references, slot, in_locals ? slot >= code->reference_start : bit(goal->references, slot) && !deferred);
    }
    arena_free(&flow.scratch);
}

static size_t map_words(const Code *code) { return ((size_t)code->frame_size + 63) / 64; }

/* A bit for each slot of the frame. */
static const uint64_t *reference_map(Code *code, const Instruction *ip) {
    Arena *arena = &code->method->class->home->arena;
    size_t index = (size_t)(ip - code->instructions);
    if (code->reference_maps == NULL)
        code->reference_maps = arena_allocate(arena, code->instruction_count * sizeof(uint64_t *));
    if (code->reference_maps[index] == NULL) {
        uint64_t *references = arena_allocate(arena, map_words(code) * sizeof(uint64_t));
        if (code->origins[index].traits & AT_ENTRY)
            mark_arguments(code->method, references);
        else
            analyze(code, &code->origins[index], references, map_words(code));
        if (code_holds_lock(code, ip + 1)) /* From the op_monitorenter on. */
            set_bit(references, code->lock_slot, true);
        code->reference_maps[index] = references;
    }
    return code->reference_maps[index];
}

static void visit_marked(const uint64_t *references, size_t words, Slot *slots, RootVisitor visit) {
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = references[word]; bits != 0; bits &= bits - 1) {
            Slot *slot = &slots[word * 64 + (size_t)__builtin_ctzll(bits)];
            if (slot->j % 2 == 0) /* Not a return address. */
                visit(&slot->ref);
        }
}

void reference_map_visit(Code *code, const Instruction *ip, Slot *frame, RootVisitor visit) {
    visit_marked(reference_map(code, ip), map_words(code), frame, visit);
}

void reference_map_visit_arguments(const Method *method, Slot *arguments, RootVisitor visit) {
    uint64_t references[4] = {0};
    mark_arguments(method, references);
    visit_marked(references, 4, arguments, visit);
}
