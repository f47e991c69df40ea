#include "vm/translator/listing.h"

#include "classfile/disassembler.h"
#include "vm/classes/class.h"
#include "vm/interpreter/rewrite.h"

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

void listing_instruction(Buffer *text, const Code *code, const Instruction *ip) {
    unsigned traits = code_origin(code, ip)->traits;
    buffer_printf(text, "%-28s", opcodes[ip->opcode].name);
    if (traits & USES_RESULT) {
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
    Slot constant = traits & USES_NUMBER ? slot_int(ip->number) : ip->operand.constant;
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
    listing_instruction(text, code, ip);
    buffer_append_char(text, '\n');
}

/* Goes in the instructions' order, which is not always the bytecode's: handlers come last, and a loop's test stands
 * twice. A bytecode that became no instruction is shown before the next that did. */
void listing_method(Buffer *text, const Code *code) {
    const MethodInfo *info = code->method->info;
    bool *starts_instruction = allocation_checked(calloc(info->code_length + 1, sizeof(bool)));
    for (uint32_t index = 0; index < code->instruction_count; index++)
        starts_instruction[code->origins[index].bytecode_offset] |= !(code->origins[index].traits & AT_ENTRY);
    uint32_t *run_start = allocation_checked(calloc(info->code_length + 1, sizeof(uint32_t)));
    Buffer line = {0};
    for (uint32_t offset = 0, start = 0, next; offset < info->code_length; offset = next) {
        next = disassemble_bytecode(&line, code->method->class->file, info, offset);
        run_start[offset] = start;
        start = starts_instruction[offset] ? next : start;
    }
    int64_t shown = -1;
    for (const Instruction *ip = code->instructions; ip < code->instructions + code->instruction_count; ip++) {
        const Origin *origin = code_origin(code, ip);
        if (origin->traits & AT_ENTRY || origin->bytecode_offset == shown) {
            print_row(text, "", code, ip);
            continue;
        }
        shown = origin->bytecode_offset;
        for (uint32_t offset = run_start[shown], next; offset <= shown; offset = next) {
            buffer_truncate(&line, 0);
            buffer_printf(&line, "%6u  ", offset);
            next = disassemble_bytecode(&line, code->method->class->file, info, offset);
            print_row(text, buffer_text(&line), code, offset == shown ? ip : NULL);
        }
    }
    buffer_free(&line);
    free(run_start);
    free(starts_instruction);
}
