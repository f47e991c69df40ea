#include "vm/translator/listing.h"

#include "classfile/disassembler.h"
#include "classfile/effect.h"
#include "vm/classes/class.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/rewrite.h"
#include "vm/translator/translation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BYTECODE_COLUMN_WIDTH = 58 };

static void print_slot(Buffer *text, const Code *code, unsigned slot) {
    if (slot >= code->stack_start)
        return buffer_printf(text, "s%u", slot - code->stack_start);
    if (code->locked_from != 0 && slot == code->lock_slot)
        return buffer_printf(text, "lock");
    const uint8_t *renumbered =
        slot < code->parameter_locals ? memchr(code->parameter_slots, (int)slot, code->parameter_locals) : NULL;
    unsigned local = renumbered != NULL ? (unsigned)(renumbered - code->parameter_slots) : slot;
    buffer_printf(text, "v%u", local >= code->reference_start ? local - code->reference_start : local);
}

static void print_operand(Buffer *text, const Code *code, unsigned slot, bool first) {
    buffer_append_text(text, first ? " " : ", ");
    print_slot(text, code, slot);
}

/* A call that returns nothing still names a spare slot for its result. */
static bool is_void_call(const Code *code, const Origin *origin) {
    if (origin->traits & AT_ENTRY)
        return false;
    DecodedBytecode bytecode = decode_at(code->method->info, origin->bytecode_offset);
    return bytecode.opcode >= BC_INVOKEVIRTUAL && bytecode.opcode <= BC_INVOKEDYNAMIC &&
           bytecode_result_kind(code->method->class->file, &bytecode) == 'V';
}

static void print_instruction(Buffer *text, const Code *code, const Instruction *ip) {
    unsigned traits = code_origin(code, ip)->traits;
    buffer_printf(text, "%-28s", opcodes[ip->opcode].name);
    if (traits & USES_RESULT && !(instruction_handler(ip) == op_link && is_void_call(code, code_origin(code, ip)))) {
        print_operand(text, code, ip->result, true);
        buffer_append_text(text, traits & (USES_LEFT | USES_CONSTANT) ? " <-" : "");
    }
    if (traits & USES_LEFT)
        print_operand(text, code, ip->left, true);
    if (traits & USES_RIGHT)
        print_operand(text, code, ip->right, false);
    if (traits & USES_THIRD)
        print_operand(text, code, ip->third, false);
    for (int index = 2; traits & USES_LIST && index < code->argument_lists[ip->third - 1]; index++)
        print_operand(text, code, code->argument_lists[ip->third + index], false);
    Slot constant = traits & USES_NUMBER      ? slot_int(ip->number)
                    : traits & USES_IMMEDIATE ? slot_int(ip->immediate)
                                              : ip->operand.constant;
    if (traits & (USES_CONSTANT | USES_NUMBER)) {
        buffer_append_text(text, traits & USES_LEFT ? ", " : " ");
        bool narrow = constant.j == (uint32_t)constant.i; /* The bytecode beside it says what the bits mean. */
        buffer_printf(text, narrow ? "%" PRId64 : "%#" PRIx64, narrow ? constant.i : constant.j);
    }
    if (traits & USES_TARGET)
        buffer_printf(text, " -> %td", ip->operand.target - code->instructions);
    while (text->data[text->length - 1] == ' ')
        buffer_truncate(text, text->length - 1);
}

static void print_row(Buffer *text, const char *bytecode, const Code *code, const Instruction *ip) {
    bool too_long = strlen(bytecode) > BYTECODE_COLUMN_WIDTH;
    if (ip == NULL || too_long)
        buffer_printf(text, "%s\n", bytecode);
    if (ip == NULL)
        return;
    buffer_printf(text, "%-*s %4td  ", BYTECODE_COLUMN_WIDTH, too_long ? "" : bytecode, ip - code->instructions);
    print_instruction(text, code, ip);
    buffer_append_char(text, '\n');
}

/* The bytecodes that one instruction stands for: its own, and those around it that became none. */
typedef struct {
    bool is_origin;
    uint32_t start, end;
} Run;

/* An instruction can do the work of these bytecodes when they follow it. It takes that of any other from before it. */
static bool folds_backwards(Bytecode opcode) {
    return (opcode >= BC_ISTORE && opcode <= BC_ASTORE) || opcode == BC_POP || opcode == BC_POP2 ||
           bytecode_has_target(opcode);
}

/* By the offset of each origin. The caller frees it. */
static Run *find_runs(const Code *code) {
    const MethodInfo *info = code->method->info;
    Run *runs = allocation_checked(calloc(info->code_length + 1, sizeof(Run))), *last = NULL;
    for (uint32_t index = 0; index < code->instruction_count; index++)
        runs[code->origins[index].bytecode_offset].is_origin |= !(code->origins[index].traits & AT_ENTRY);
    for (uint32_t offset = 0, start = 0; offset < info->code_length;) {
        DecodedBytecode bytecode = decode_at(info, offset);
        if (runs[offset].is_origin) {
            last = &runs[offset];
            last->start = start;
            start = last->end = bytecode.next;
        } else if (last != NULL && last->end == offset && folds_backwards(bytecode.opcode)) {
            start = last->end = bytecode.next;
        }
        offset = bytecode.next;
    }
    return runs;
}

/* Prints the bytecodes from `start` to `end`, with `ip` beside the last of them unless it is NULL. */
static void print_bytecodes(Buffer *text, const Code *code, uint32_t start, uint32_t end, const Instruction *ip) {
    Buffer line = {0};
    while (start < end) {
        buffer_truncate(&line, 0);
        buffer_printf(&line, "%6u  ", start);
        start = disassemble_bytecode(&line, code->method->class->file, code->method->info, start);
        print_row(text, buffer_text(&line), code, start == end ? ip : NULL);
    }
    buffer_free(&line);
}

/* Goes in the instructions' order, which is not always the bytecode's: handlers come last, and a loop's test stands
 * twice. */
void listing_method(Buffer *text, const Code *code) {
    Run *runs = find_runs(code);
    const Run *shown = NULL;
    uint32_t folded = 0; /* The first bytecode of `shown` that has yet to be printed. */
    for (const Instruction *ip = code->instructions; ip < code->instructions + code->instruction_count; ip++) {
        const Origin *origin = code_origin(code, ip);
        DecodedBytecode bytecode = {0};
        if (!(origin->traits & AT_ENTRY))
            bytecode = decode_at(code->method->info, origin->bytecode_offset);
        bool falls_into_earlier_code = instruction_handler(ip) == op_goto && !bytecode_has_target(bytecode.opcode);
        if (origin->traits & AT_ENTRY || falls_into_earlier_code || &runs[bytecode.offset] == shown) {
            print_row(text, "", code, ip);
            continue;
        }
        print_bytecodes(text, code, folded, shown != NULL ? shown->end : 0, NULL);
        shown = &runs[bytecode.offset];
        folded = bytecode.next;
        print_bytecodes(text, code, shown->start, folded, ip);
    }
    print_bytecodes(text, code, folded, shown != NULL ? shown->end : 0, NULL);
    free(runs);
}
