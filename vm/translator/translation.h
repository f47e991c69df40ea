/* vm/translator/translation.h: the state of one translation, shared by the files of this folder.
 *
 * The translator runs the operand stack in its head. A load or a constant emits nothing: its position on the stack is
 * only *deferred*, standing for another slot or a value, and the instruction that pops it names that directly.
 *  1. A deferred position stands for a constant, a local, or a lower position that is not itself deferred.
 *  2. A position is *settled*, by a move into its own slot, before what it stands for is overwritten.
 *  3. Where paths meet, nothing is deferred and nothing is in `last`. A local that only one of them sets is dead to the
 *     collector from there on. So no instruction with that Origin may read a deferred reference, even in a copy.
 *  4. A long or double takes two positions, as in the JVM, and its value is in the first. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "vm/classes/class.h"
#include "vm/interpreter/opcodes.h"

enum { DEFERRABLE_POSITIONS = 16, NOWHERE = -1 };

/* A value on the operand stack. At 16 bytes, it is passed in registers. */
typedef struct {
    Slot value;    /* If it is a constant. */
    uint32_t slot; /* Otherwise. */
    uint16_t position;
    bool is_constant;
    bool is_double : 1, is_reference : 1;
} Operand;

/* What is known of one bytecode offset. */
typedef struct {
    uint32_t instruction; /* Its first, once `translated`. */
    uint16_t depth;       /* Of the operand stack, once `reached`. */
    bool is_label : 1, reached : 1, translated : 1;
} Place;

typedef struct {
    Method *method;
    const MethodInfo *info;
    const ClassFile *file;
    bool optimize;
    uint32_t stack_start; /* Wider than the layout's, until it is known to fit. */

    uint32_t local_count;
    bool has_subroutines;

    Place *places;
    bool *live;     /* By offset: translated, or copied. */
    Buffer waiting; /* Labels that have been reached, as uint16_t. */
    Instruction *instructions;
    Origin *origins;
    uint32_t count, capacity;
    Buffer argument_lists;

    uint32_t offset; /* Of the bytecode being translated. */
    bool copying;    /* It is being copied in place of a goto. */
    uint32_t depth, greatest_depth;
    uint32_t deferred; /* A bit for each position. It keeps those of popped operands until the bytecode ends. */
    Operand stack[DEFERRABLE_POSITIONS];

    int32_t last_slot; /* The slot that `last` or `real` holds a copy of, or NOWHERE. */
    bool last_is_double;
    bool just_produced; /* The newest instruction wrote last_slot, and could as well write another. */
    bool malformed;

    Code layout; /* The header of the Code being made. */
} Translation;

static inline uint32_t kind_positions(char kind) { return descriptor_slots(&kind); }
static inline uint16_t stack_slot(const Translation *translation, uint32_t position) {
    return (uint16_t)(translation->stack_start + position);
}

static inline DecodedBytecode decode_at(const MethodInfo *info, uint32_t offset) {
    DecodedBytecode bytecode;
    bytecode_decode(info->code, info->code_length, offset, &bytecode);
    return bytecode;
}

/* Whether control can come to the next bytecode: at once, or after a jsr when the subroutine returns. */
static inline bool continues_after(const Method *method, const DecodedBytecode *bytecode) {
    return bytecode->opcode == BC_JSR ? !class_call_is_endless(method->class, method->info->code + bytecode->offset)
                                      : bytecode_falls_through(bytecode->opcode);
}

/* operands.c. A kind here is one of BytecodeInfo's letters. */
void begin_bytecode(Translation *translation, uint32_t offset);
Instruction *emit(Translation *translation, Handler handler, unsigned traits);
/* Emits the best of `forms` for one or two operands, in `left` and `right`. */
Instruction *emit_operation(Translation *translation, const Handler *forms, Operand *left, Operand *right,
                            unsigned traits);
Form operands_form(Translation *translation, const Handler *forms, Operand *left, Operand *final);
void emit_move(Translation *translation, uint16_t slot, Operand value);
void set_result(Translation *translation, uint16_t slot, bool is_double); /* Of the newest instruction. */
void emit_store(Translation *translation, uint16_t slot, Operand value);
Operand pop(Translation *translation, char kind);
void push(Translation *translation, char kind, Operand value);
void push_result(Translation *translation, char kind);
bool operand_is_last(const Translation *translation, const Operand *operand);
void operand_to_slot(Translation *translation, Operand *operand);
void settle_from(Translation *translation, uint32_t position);
void settle_references(Translation *translation);
void settle_copies(Translation *translation, uint16_t slot); /* Before `slot` is overwritten. */
void translate_shuffle(Translation *translation, Bytecode opcode);
static inline void forget_last(Translation *translation) {
    translation->last_slot = NOWHERE;
    translation->just_produced = false;
}

/* control.c. Each translate function returns the offset at which control goes on, or NOWHERE. */
void find_labels(Translation *translation);
void translate_reachable_code(Translation *translation);
int32_t translate_control(Translation *translation, const DecodedBytecode *bytecode);
bool comparison_feeds_branch(const Translation *translation, const DecodedBytecode *comparison);
void emit_return(Translation *translation, char kind, unsigned traits);

/* literals.c */
int32_t translate_newarray(Translation *translation, const DecodedBytecode *bytecode);

/* bytecodes.c */
bool bytecode_number(const ClassFile *file, const DecodedBytecode *bytecode, Slot *value); /* If it pushes one. */
int32_t translate_bytecode(Translation *translation, const DecodedBytecode *bytecode);
