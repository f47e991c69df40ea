/* The handlers are compiled here, as one unit, so that their bodies can be inlined into one another. */
#include "vm/interpreter/superinstructions.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "vm/interpreter/handlers/arithmetic.c"
#include "vm/interpreter/handlers/arrays.c"
#include "vm/interpreter/handlers/branches.c"
#include "vm/interpreter/handlers/conversions.c"
#include "vm/interpreter/handlers/fields.c"
#include "vm/interpreter/handlers/invoke.c"
#include "vm/interpreter/handlers/method_handles.c"
#include "vm/interpreter/handlers/monitors.c"
#include "vm/interpreter/handlers/moves.c"
#include "vm/interpreter/handlers/objects.c"
/* NOLINTEND(bugprone-suspicious-include) */
#include "classfile/table.h"
#include "vm/options.h"

#ifdef BOBBIN_TAIL_CALLS

/* Each line of the list becomes a function, named for its parts: op_iadd__op_return_last. */
#define JOIN(name, first, rest) \
    __attribute__((flatten)) static void name(PARAMETERS) { return first##_body(ip, frame, self, last, real, rest); }
#define PAIR(a, b) JOIN(a##__##b, a, b)
#define TRIPLE(a, b, c) JOIN(a##__##b##__##c##_rest, b, c) JOIN(a##__##b##__##c, a, a##__##b##__##c##_rest)
#define QUAD(a, b, c, d)                                                 \
    JOIN(a##__##b##__##c##__##d##_end, c, d)                             \
    JOIN(a##__##b##__##c##__##d##_rest, b, a##__##b##__##c##__##d##_end) \
    JOIN(a##__##b##__##c##__##d, a, a##__##b##__##c##__##d##_rest)
#include "vm/interpreter/superinstructions.def"
#undef PAIR
#undef TRIPLE
#undef QUAD

/* And then a row of this table. */
static const struct {
    Handler whole, parts[LONGEST_SUPERINSTRUCTION];
} sequences[] = {
#define PAIR(a, b) {a##__##b, {a, b}},
#define TRIPLE(a, b, c) {a##__##b##__##c, {a, b, c}},
#define QUAD(a, b, c, d) {a##__##b##__##c##__##d, {a, b, c, d}},
#include "vm/interpreter/superinstructions.def"
};

/* A sequence of opcodes is packed in a number, each plus one, with the first in the highest bits. */
static uintptr_t extended(uintptr_t key, uint16_t opcode) { return key << 16 | (opcode + 1U); }

/* From each sequence to its handler, and from any other start of a sequence to `unfinished`. */
static Table by_opcodes;
static char unfinished;

/* A bit for each two opcodes that are neighbours in some sequence, and a few that are not. It spares most look-ups. */
static uint64_t neighbours[256];

static uint64_t *neighbour_word(uintptr_t key) { return &neighbours[key >> 16 & 255]; }
static uint64_t neighbour_bit(uintptr_t key) { return UINT64_C(1) << (key & 63); }

static void index_sequences(void) {
    for (size_t row = 0; row < sizeof sequences / sizeof sequences[0]; row++) {
        uintptr_t key = 0;
        for (int part = 0; part < LONGEST_SUPERINSTRUCTION && sequences[row].parts[part] != NULL; part++) {
            key = extended(key, opcode_of(sequences[row].parts[part]));
            if (part == 0)
                continue;
            *neighbour_word(key) |= neighbour_bit(key);
            if (table_get(&by_opcodes, (void *)key) == NULL)
                table_put(&by_opcodes, (void *)key, &unfinished);
        }
        table_put(&by_opcodes, (void *)key, sequences[row].whole);
    }
}

Handler superinstruction_at(const Code *code, uint32_t index) {
    if (by_opcodes.count == 0)
        index_sequences();
    Handler longest = instruction_handler(&code->instructions[index]);
    uintptr_t key = extended(0, code->instructions[index].opcode);
    uint32_t end = vm_options.plain ? 0 : index + LONGEST_SUPERINSTRUCTION;
    while (++index < end && index < code->instruction_count && code->origins[index].hooks == 0) {
        key = extended(key, code->instructions[index].opcode);
        void *found = *neighbour_word(key) & neighbour_bit(key) ? table_get(&by_opcodes, (void *)key) : NULL;
        if (found == NULL)
            break;
        if (found != &unfinished)
            longest = found;
    }
    return longest;
}

#else

Handler superinstruction_at(const Code *code, uint32_t index) {
    return instruction_handler(&code->instructions[index]);
}

#endif
