/* vm/translator/literals.c: arrays of primitive constants. A class file spells `{3, 1, 4}` as four bytecodes for each
 * element, and such tables are a fifth of the code that starts the library. Here they become one copy. */
#include "vm/classes/loader.h"
#include "vm/translator/translation.h"

enum { FEWEST_ELEMENTS = 8 };

/* Moves past a bytecode that no jump leads to. */
static bool take(const Translation *translation, uint32_t *offset, DecodedBytecode *bytecode) {
    const MethodInfo *info = translation->info;
    if (!bytecode_decode(info->code, info->code_length, *offset, bytecode) || translation->places[*offset].is_label)
        return false;
    *offset = bytecode->next;
    return true;
}

/* Moves past `dup; push index; push a number; store`. */
static bool take_element(const Translation *translation, uint32_t *offset, int32_t index, Slot *value) {
    DecodedBytecode bytecode;
    uint32_t next = *offset;
    if (!take(translation, &next, &bytecode) || bytecode.opcode != BC_DUP)
        return false;
    if (!take(translation, &next, &bytecode) || bytecode.opcode != BC_SIPUSH || bytecode.value != index)
        return false;
    if (!take(translation, &next, &bytecode) || !bytecode_number(translation->file, &bytecode, value))
        return false;
    if (!take(translation, &next, &bytecode) || bytecode.opcode < BC_IASTORE || bytecode.opcode > BC_SASTORE)
        return false;
    *offset = next;
    return true;
}

/* Fills the new array that is on top of the stack with as many constants as follow from `start` on. */
static uint32_t translate_elements(Translation *translation, uint32_t start, char kind, int32_t length) {
    Buffer elements = {0};
    uint32_t end = start;
    int32_t count = 0;
    for (Slot value; count < length && take_element(translation, &end, count, &value); count++)
        value_store(buffer_extend(&elements, kind_size(kind)), kind, kind == 'Z' ? slot_int(value.i & 1) : value);
    if (count >= FEWEST_ELEMENTS) {
        begin_bytecode(translation, start);
        Instruction *fill = emit(translation, op_fill_array, USES_LEFT);
        fill->left = stack_slot(translation, translation->depth - 1);
        fill->operand.address = arena_copy(&translation->method->class->home->arena, elements.data, elements.length);
        fill->number = (int32_t)elements.length;
    }
    buffer_free(&elements);
    return count >= FEWEST_ELEMENTS ? end : start;
}

int32_t translate_newarray(Translation *translation, const DecodedBytecode *bytecode) {
    char kind = bytecode_newarray_kind(bytecode->value);
    Operand length = pop(translation, 'I');
    int32_t known_length = length.is_constant ? length.value.i : 0;
    emit_operation(translation, (Forms){op_newarray}, &length, NULL, 0)->operand.class =
        class_array_of(class_primitive(kind));
    push_result(translation, 'A');
    return (int32_t)translate_elements(translation, bytecode->next, kind, known_length);
}
