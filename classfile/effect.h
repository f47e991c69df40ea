/* classfile/effect.h: what a bytecode does to the operand stack, where bytecode_table alone cannot say. */
#pragma once

#include "classfile/bytecode.h"
#include "classfile/classfile.h"

/* Of the field, method or call site that it names. It is not interned, so no NUL need follow it. */
const char *bytecode_descriptor(const ClassFile *file, const DecodedBytecode *bytecode);

/* These two are not for dup and swap. A long or double takes two positions. */
char bytecode_result_kind(const ClassFile *file, const DecodedBytecode *bytecode); /* 'V' if it pushes nothing. */
uint32_t bytecode_popped_positions(const ClassFile *file, const DecodedBytecode *bytecode);

/* A dup or swap copies the top `copied` positions to below the `skipped` ones beneath them; swap is 0 and 2. */
typedef struct {
    uint32_t copied, skipped;
} Shuffle;

static inline Shuffle bytecode_shuffle(Bytecode opcode) {
    return opcode == BC_SWAP ? (Shuffle){0, 2} : (Shuffle){opcode >= BC_DUP2 ? 2 : 1, (uint32_t)(opcode - BC_DUP) % 3};
}
