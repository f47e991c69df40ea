/* vm/interpreter/instruction.h: the register form that a method is translated to, and the frames that it runs in.
 *
 * A frame is a run of slots on the guest stack. `frame` points at slot 0:
 *
 *     [ Code | call site ] [ arguments, other locals ] [ locked object ] [ operand stack ] [ callee's header ] ...
 *       -2     -1            0                           lock_slot         stack_start                  frame_size
 *
 *  1. A frame holds no stack address. The caller's frame lies `frame_size` below, and the call site knows that size.
 *     So a fiber's frames can be copied to any stack.
 *  2. An instruction changes nothing until nothing can fail or collect. Its Origin describes the frame before it runs.
 *  3. A handler receives the previous instruction's result in a machine register, as well as in its slot. That is only
 *     a cache: wherever it is used, `last` (or `real`, for a double) equals frame[ip[-1].result]. So whatever enters
 *     a method passes its first argument there.
 *  4. An instruction that names a class or member starts as op_link, which resolves it and rewrites it. Operands are
 *     written first and the handler last, with release order, so another thread sees the old form or the whole new one.
 *  5. The reference that an instruction must check for null is always its `left`. */
#pragma once

#include "vm/thread.h"

/* `then` is NULL but inside a superinstruction, where it is the Handler that comes next. */
typedef void HandlerFunction(const Instruction *ip, Slot *frame, Thread *self, Slot last, double real, void *then);
typedef HandlerFunction *Handler;

typedef struct {
    int32_t key;
    const Instruction *target;
} SwitchEntry;

typedef struct {
    uint32_t count;
    const Instruction *otherwise;
    SwitchEntry entries[]; /* By ascending key. */
} SwitchTable;

struct Instruction {
    _Atomic(Handler) handler; /* Its own; or one that stands in, for a hook or a superinstruction. */
    uint16_t result, left;    /* Slots. */
    union {
        struct {
            uint16_t right, third; /* Slots; or, in `third`, a field's offset. */
        };
        int32_t immediate; /* An int constant. */
    };
    union {
        Slot constant;
        const Instruction *target;
        SwitchTable *table;
        Code *code;
        Method *method;
        Class *class;
        void *address;
    } operand;
    int32_t number;          /* A size, an argument count or an inline cache's class. */
    uint16_t frame_size;     /* Its method's, at hand for calls and returns. */
    _Atomic uint16_t opcode; /* Its own handler, by number. */
};

enum {
    HEADER_CODE = -2,
    HEADER_CALL_SITE = -1,
    HEADER_SLOTS = 2,
    /* A call names its first arguments in left, right and third. If it has more, `third` is instead an index into its
     * method's argument_lists, where their count and all their slots stand. */
    NAMED_ARGUMENTS = 3,
};

/* Where an instruction's operands come from. Each form of an operation has its own handler. */
typedef enum {
    FORM_SLOTS,
    FORM_LEFT_LAST,  /* `left` is the previous result. */
    FORM_RIGHT_LAST, /* The final operand is. */
    FORM_CONSTANT,   /* The final operand is a constant in the instruction. */
    FORM_LEFT_LAST_CONSTANT,
    FORM_COUNT
} Form;

typedef Handler Forms[FORM_COUNT];

/* Which members of an instruction mean something, and what else is true of it. */
typedef enum {
    USES_RESULT = 1 << 0,
    USES_LEFT = 1 << 1,
    USES_RIGHT = 1 << 2,
    USES_THIRD = 1 << 3,
    USES_LIST = 1 << 4,
    USES_CONSTANT = 1 << 5,
    USES_IMMEDIATE = 1 << 6, /* Its constant is only there, and the operand is something else. */
    USES_NUMBER = 1 << 7,
    USES_TARGET = 1 << 8,
    USES_TABLE = 1 << 9,
    CHECKS_NULL = 1 << 10,
    RETURNS = 1 << 11,
    AT_ENTRY = 1 << 12, /* The frame holds only the arguments, and the locked object once the lock is taken. */
} Traits;

/* What only slow paths need to know of an instruction. It is kept apart so that the instructions stay dense. */
typedef struct {
    uint16_t bytecode_offset;
    uint16_t deferred; /* Bit n: position n of the operand stack was never written to its slot. */
    uint16_t traits;
    uint8_t form;
    uint8_t hooks; /* A bit for each Hook of rewrite.h. */
} Origin;

struct Code {
    Method *method;
    Origin *origins; /* One for each instruction. */
    const uint16_t *argument_lists;
    const uint32_t *catch_targets;   /* For each entry of the exception table, the index of its first instruction. */
    const uint8_t *parameter_slots;  /* See code_local_slot. */
    const uint64_t **reference_maps; /* The collector's; see translator/reference_map.h. */
    uint32_t instruction_count;
    uint16_t parameter_locals; /* The length of parameter_slots, which is zero if no local is renumbered. */
    uint16_t reference_start;  /* Not zero in a method with subroutines: see code_local_slot. */
    uint16_t lock_slot, stack_start, frame_size;
    uint8_t locked_from; /* The instruction from which a synchronized method holds its lock; else zero. */
    bool uses_monitors;
    Instruction before_first; /* Never run. Its result is slot 0, so the first instruction has a `last`. */
    Instruction instructions[];
};

static inline Origin *code_origin(const Code *code, const Instruction *ip) {
    return &code->origins[ip - code->instructions];
}

static inline bool code_holds_lock(const Code *code, const Instruction *ip) {
    return code->locked_from != 0 && ip >= code->instructions + code->locked_from;
}

/* The slot of a local variable. It is the variable's own number, with two exceptions. Parameters are renumbered so that
 * a long or double takes one slot. And a subroutine may run while a local holds a reference for one caller and an int
 * for another, so a method with jsr keeps its references in a second set of slots. */
static inline uint16_t code_local_slot(const Code *code, uint32_t local, bool is_reference) {
    if (is_reference && code->reference_start != 0)
        return (uint16_t)(code->reference_start + local);
    return (uint16_t)(local < code->parameter_locals ? code->parameter_slots[local] : local);
}
