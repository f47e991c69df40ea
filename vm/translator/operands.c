/* vm/translator/operands.c: the operand stack as the translator imagines it, and the emitting of instructions. */
#include "classfile/effect.h"
#include "vm/translator/translation.h"

#include <stdlib.h>

Instruction *emit(Translation *translation, Handler handler, unsigned traits) {
    if (translation->count == translation->capacity) {
        size_t capacity = translation->capacity = translation->capacity * 2 + translation->info->code_length / 2 + 8;
        translation->instructions =
            allocation_checked(realloc(translation->instructions, capacity * sizeof(Instruction)));
        translation->origins = allocation_checked(realloc(translation->origins, capacity * sizeof(Origin)));
    }
    translation->origins[translation->count] = (Origin){.bytecode_offset = (uint16_t)translation->offset,
                                                        .deferred = (uint16_t)translation->deferred,
                                                        .traits = (uint16_t)traits};
    /* An instruction with no result passes `last` on, so it names the slot that `last` came from. */
    uint16_t result = translation->last_slot != NOWHERE ? (uint16_t)translation->last_slot : 0;
    Instruction *instruction = &translation->instructions[translation->count++];
    *instruction = (Instruction){.handler = handler, .result = result};
    translation->just_produced = false;
    return instruction;
}

void set_result(Translation *translation, uint16_t slot, bool is_double) {
    translation->instructions[translation->count - 1].result = slot;
    translation->origins[translation->count - 1].traits |= USES_RESULT;
    translation->last_slot = slot;
    translation->last_is_double = is_double;
    translation->just_produced = true;
}

void emit_move(Translation *translation, uint16_t slot, Operand value) {
    if (value.is_constant)
        emit(translation, op_constant, USES_CONSTANT)->operand.constant = value.value;
    else
        emit(translation, op_move, USES_LEFT)->left = (uint16_t)value.slot;
    set_result(translation, slot, false);
}

static bool is_deferred(const Translation *translation, uint32_t position) {
    return position < DEFERRABLE_POSITIONS && (translation->deferred >> position & 1);
}

static uint32_t positions_below(uint32_t depth) {
    return depth < DEFERRABLE_POSITIONS ? (1U << depth) - 1 : UINT16_MAX;
}

void begin_bytecode(Translation *translation, uint32_t offset) {
    translation->offset = offset;
    translation->live[offset] = true;
    translation->deferred &= positions_below(translation->depth);
}

static void settle(Translation *translation, uint32_t position) {
    emit_move(translation, stack_slot(translation, position), translation->stack[position]);
    translation->deferred &= ~(1U << position);
}

void settle_from(Translation *translation, uint32_t position) {
    uint32_t chosen = translation->deferred & positions_below(translation->depth) & ~positions_below(position);
    for (; chosen != 0; chosen &= chosen - 1)
        settle(translation, (uint32_t)__builtin_ctz(chosen));
}

void settle_references(Translation *translation) {
    for (uint32_t position = 0; position < translation->depth && position < DEFERRABLE_POSITIONS; position++)
        if (is_deferred(translation, position) && translation->stack[position].is_reference)
            settle(translation, position);
}

static Operand operand_at(const Translation *translation, uint32_t position) {
    Operand operand = is_deferred(translation, position) ? translation->stack[position]
                                                         : (Operand){.slot = stack_slot(translation, position)};
    operand.position = position;
    return operand;
}

static void drop(Translation *translation, uint32_t positions) {
    translation->malformed |= translation->depth < positions;
    translation->depth -= translation->malformed ? 0 : positions;
}

Operand pop(Translation *translation, char kind) {
    drop(translation, kind_positions(kind));
    Operand operand = operand_at(translation, translation->depth);
    operand.is_double = kind == 'D';
    operand.is_reference = kind == 'A';
    return operand;
}

static void grow(Translation *translation, uint32_t positions) {
    translation->deferred &= positions_below(translation->depth);
    translation->depth += positions;
    if (translation->depth > translation->greatest_depth)
        translation->greatest_depth = translation->depth;
}

static void defer(Translation *translation, uint32_t position, Operand value) {
    translation->stack[position] = value;
    translation->deferred |= 1U << position;
}

void push(Translation *translation, char kind, Operand value) {
    uint32_t position = translation->depth;
    grow(translation, kind_positions(kind));
    if (translation->optimize && position < DEFERRABLE_POSITIONS)
        defer(translation, position, value);
    else
        emit_move(translation, stack_slot(translation, position), value);
}

void push_result(Translation *translation, char kind) {
    set_result(translation, stack_slot(translation, translation->depth), kind == 'D');
    grow(translation, kind_positions(kind));
    if (kind == 'V')
        forget_last(translation);
}

bool operand_is_last(const Translation *translation, const Operand *operand) {
    return translation->optimize && !operand->is_constant && (int32_t)operand->slot == translation->last_slot &&
           operand->is_double == translation->last_is_double;
}

void operand_to_slot(Translation *translation, Operand *operand) {
    if (!operand->is_constant)
        return;
    settle(translation, operand->position);
    operand->is_constant = false;
    operand->slot = stack_slot(translation, operand->position);
}

Form operands_form(Translation *translation, const Handler *forms, Operand *left, Operand *final) {
    if (left != NULL)
        operand_to_slot(translation, left);
    if (final != NULL && forms[FORM_CONSTANT] == NULL)
        operand_to_slot(translation, final);
    bool left_is_last = left != NULL && operand_is_last(translation, left);
    if (final != NULL && final->is_constant)
        return left_is_last ? FORM_LEFT_LAST_CONSTANT : FORM_CONSTANT;
    if (final != NULL && forms[FORM_RIGHT_LAST] != NULL && operand_is_last(translation, final))
        return FORM_RIGHT_LAST;
    return left_is_last ? FORM_LEFT_LAST : FORM_SLOTS;
}

Instruction *emit_operation(Translation *translation, const Handler *forms, Operand *left, Operand *right,
                            unsigned traits) {
    Form form = operands_form(translation, forms, left, right);
    traits |= USES_LEFT | (right == NULL ? 0 : right->is_constant ? USES_CONSTANT : USES_RIGHT);
    Instruction *instruction = emit(translation, forms_choose(forms, form), traits);
    translation->origins[translation->count - 1].form = (uint8_t)form;
    instruction->left = (uint16_t)left->slot;
    if (traits & USES_RIGHT)
        instruction->right = (uint16_t)right->slot;
    if (traits & USES_CONSTANT) {
        instruction->operand.constant = right->value;
        instruction->immediate = right->value.i;
    }
    return instruction;
}

/* The positions that are deferred to `slot`. */
static uint32_t copies_of(const Translation *translation, uint32_t slot) {
    uint32_t copies = 0;
    for (uint32_t rest = translation->deferred & positions_below(translation->depth); rest != 0; rest &= rest - 1) {
        const Operand *operand = &translation->stack[__builtin_ctz(rest)];
        if (!operand->is_constant && operand->slot == slot)
            copies |= rest & -rest;
    }
    return copies;
}

/* Has the newest instruction write a local instead of the stack. If `dup` left its result on the stack, that position
 * now stands for the local. */
static bool redirect_result(Translation *translation, uint16_t slot, Operand value) {
    if (!translation->optimize || !translation->just_produced || value.is_constant ||
        (int32_t)value.slot != translation->last_slot || value.slot < translation->stack_start)
        return false;
    uint32_t position = value.slot - translation->stack_start;
    if (position < translation->depth) {
        if (position >= DEFERRABLE_POSITIONS || copies_of(translation, value.slot) != 0)
            return false;
        defer(translation, position, (Operand){.slot = slot, .is_reference = value.is_reference});
    }
    set_result(translation, slot, translation->last_is_double);
    translation->just_produced = false;
    return true;
}

void settle_copies(Translation *translation, uint16_t slot) {
    for (uint32_t copies = copies_of(translation, slot); copies != 0; copies &= copies - 1)
        settle(translation, (uint32_t)__builtin_ctz(copies));
}

void emit_store(Translation *translation, uint16_t slot, Operand value) {
    settle_copies(translation, slot);
    if (!redirect_result(translation, slot, value))
        emit_move(translation, slot, value);
}

/* The commonest dup_x1 is in `array[this.size++]`, where the skipped operand stands for a local. Its own slot is free,
 * so the copied value goes there and the rest is deferred. */
static bool defer_dup_x1(Translation *translation, uint32_t deepest) {
    Operand skipped = operand_at(translation, deepest), copied = operand_at(translation, deepest + 1);
    uint16_t slot = stack_slot(translation, deepest);
    if (!is_deferred(translation, deepest) || deepest + 3 > DEFERRABLE_POSITIONS)
        return false;
    if (translation->just_produced && !is_deferred(translation, deepest + 1) && translation->last_slot == slot + 1)
        set_result(translation, slot, false);
    else
        emit_move(translation, slot, copied);
    translation->depth = deepest;
    grow(translation, 1);
    push(translation, 'I', skipped);
    push(translation, 'I', (Operand){.slot = slot});
    translation->just_produced = false;
    return true;
}

void translate_shuffle(Translation *translation, Bytecode opcode) {
    if (opcode == BC_POP || opcode == BC_POP2) {
        if (!translation->optimize)
            emit(translation, op_nop, 0);
        drop(translation, opcode == BC_POP ? 1 : 2);
        return;
    }
    uint32_t copied = bytecode_shuffle(opcode).copied, skipped = bytecode_shuffle(opcode).skipped;
    drop(translation, copied + skipped);
    uint32_t deepest = translation->depth;
    translation->depth += copied + skipped;
    if (translation->optimize && skipped == 0 && translation->depth + copied <= DEFERRABLE_POSITIONS) {
        for (uint32_t index = 0; index < copied; index++)
            push(translation, 'I', operand_at(translation, deepest + index));
        return;
    }
    if (opcode == BC_DUP_X1 && defer_dup_x1(translation, deepest))
        return;
    settle_from(translation, deepest);
    forget_last(translation);
    emit(translation, shuffle_handlers[opcode], USES_LEFT)->left = stack_slot(translation, deepest);
    grow(translation, copied);
}
