/* vm/translator/bytecodes.c: the translation of each bytecode that does not transfer control. */
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "classfile/effect.h"
#include "vm/translator/translation.h"

#include <string.h>

/* An instruction that is linked at its first run takes any form; the linker falls back where it has no handler. */
static const Forms link_forms = {op_link, op_link, op_link, op_link, op_link};

static void push_constant(Translation *translation, char kind, Slot value) {
    push(translation, kind, (Operand){.is_constant = true, .value = value});
}

bool bytecode_number(const ClassFile *file, const DecodedBytecode *bytecode, Slot *value) {
    switch (bytecode->opcode) {
    case BC_SIPUSH: *value = slot_int(bytecode->value); return true;
    case BC_LCONST_0: *value = slot_long(bytecode->value); return true;
    case BC_FCONST_0: *value = slot_float((float)bytecode->value); return true;
    case BC_DCONST_0: *value = slot_double(bytecode->value); return true;
    case BC_LDC:
    case BC_LDC2_W: break;
    default: return false;
    }
    switch (constant_tag(file, bytecode->index)) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: *value = slot_int(constant_integer(file, bytecode->index)); return true;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: *value = slot_long(constant_long(file, bytecode->index)); return true;
    default: return false;
    }
}

static void translate_constant(Translation *translation, const DecodedBytecode *bytecode) {
    char kind = bytecode_result_kind(translation->file, bytecode);
    Slot value;
    if (bytecode_number(translation->file, bytecode, &value))
        return push_constant(translation, kind, value);
    emit(translation, op_link, 0);
    push_result(translation, kind);
}

static uint16_t local_slot(const Translation *translation, uint32_t local, char kind) {
    return code_local_slot(&translation->layout, local, kind == 'A' || kind == 'R');
}

static void translate_iinc(Translation *translation, const DecodedBytecode *bytecode) {
    Operand local = {.slot = local_slot(translation, bytecode->index, 'I')};
    Operand amount = {.is_constant = true, .value = slot_int(bytecode->value)};
    settle_copies(translation, (uint16_t)local.slot);
    emit_operation(translation, arithmetic_forms[BC_IADD], &local, &amount, 0);
    set_result(translation, (uint16_t)local.slot, false);
}

static bool is_commutative(Bytecode opcode) {
    return (opcode >= BC_IADD && opcode <= BC_DADD) || (opcode >= BC_IMUL && opcode <= BC_DMUL) ||
           (opcode >= BC_IAND && opcode <= BC_LXOR);
}

/* Any bytecode that pops one or two values and pushes one, as bytecode_table describes. */
static Instruction *translate_operator(Translation *translation, Bytecode opcode, const Handler *forms,
                                       unsigned traits) {
    const BytecodeInfo *info = &bytecode_table[opcode];
    bool binary = info->pops[1] != '\0';
    Operand right = binary ? pop(translation, info->pops[1]) : (Operand){0}, left = pop(translation, info->pops[0]);
    bool swap = is_commutative(opcode) && (left.is_constant || operand_is_last(translation, &right));
    Instruction *instruction = swap ? emit_operation(translation, forms, &right, &left, traits)
                                    : emit_operation(translation, forms, &left, binary ? &right : NULL, traits);
    if (info->pushes[0] != '\0')
        push_result(translation, info->pushes[0]);
    return instruction;
}

/* See `quotient` in handlers/arithmetic.c. Any other constant divisor goes to a slot. */
static void translate_division(Translation *translation, Bytecode opcode) {
    char kind = bytecode_table[opcode].pushes[0];
    Operand divisor = pop(translation, kind), dividend = pop(translation, kind);
    int64_t value = kind == 'I' ? divisor.value.i : divisor.value.j;
    if (value < 2 || value > INT32_MAX)
        operand_to_slot(translation, &divisor);
    Instruction *division = emit_operation(translation, arithmetic_forms[opcode], &dividend, &divisor, 0);
    if (divisor.is_constant) {
        division->number = 63 - __builtin_clzll((uint64_t)value - 1);
        division->operand.constant.j =
            (int64_t)(((unsigned __int128)1 << (64 + division->number)) / (uint64_t)value + 1);
        translation->origins[translation->count - 1].traits |= USES_IMMEDIATE;
    }
    push_result(translation, kind);
}

static void translate_array_store(Translation *translation, Bytecode opcode) {
    const Handler *forms = array_forms[opcode];
    Operand value = pop(translation, bytecode_table[opcode].pops[2]);
    Operand index = pop(translation, 'I'), array = pop(translation, 'A');
    operand_to_slot(translation, &array);
    operand_to_slot(translation, &index);
    Form form = operands_form(translation, forms, NULL, &value);
    unsigned traits = CHECKS_NULL | USES_LEFT | USES_RIGHT | (value.is_constant ? USES_CONSTANT : USES_THIRD);
    Instruction *instruction = emit(translation, forms_choose(forms, form), traits);
    instruction->left = (uint16_t)array.slot;
    instruction->right = (uint16_t)index.slot;
    instruction->third = (uint16_t)value.slot;
    instruction->operand.constant = value.value;
}

static void translate_field(Translation *translation, const DecodedBytecode *bytecode) {
    char kind = descriptor_stack_kind(bytecode_descriptor(translation->file, bytecode));
    Operand value, object;
    switch (bytecode->opcode) {
    case BC_GETSTATIC: emit(translation, op_link, 0); return push_result(translation, kind);
    case BC_GETFIELD:
        object = pop(translation, 'A');
        emit_operation(translation, link_forms, &object, NULL, CHECKS_NULL);
        return push_result(translation, kind);
    case BC_PUTSTATIC:
        value = pop(translation, kind);
        emit_operation(translation, link_forms, &value, NULL, 0);
        return;
    default:
        value = pop(translation, kind);
        object = pop(translation, 'A');
        /* One handler stores longs, references and doubles, and it looks in `last`. */
        if (kind == 'D')
            forget_last(translation);
        emit_operation(translation, link_forms, &object, &value, CHECKS_NULL);
    }
}

/* Object's constructor does nothing, and its receiver cannot be null. */
static bool calls_object_constructor(const Translation *translation, const DecodedBytecode *bytecode) {
    if (bytecode->opcode != BC_INVOKESPECIAL)
        return false;
    MemberConstant member = constant_member(translation->file, bytecode->index);
    return member.name[0] == '<' && strcmp(member.owner, "java/lang/Object") == 0 &&
           strcmp(member.descriptor, "()V") == 0;
}

static uint16_t add_argument_list(Translation *translation, const Operand *arguments, uint16_t count) {
    size_t start = translation->argument_lists.length / sizeof(uint16_t) + 1;
    uint16_t *list = buffer_extend(&translation->argument_lists, (count + 1) * sizeof(uint16_t));
    list[0] = count;
    for (int index = 0; index < count; index++)
        list[index + 1] = (uint16_t)arguments[index].slot;
    return (uint16_t)start;
}

static void translate_call(Translation *translation, const DecodedBytecode *bytecode) {
    if (translation->optimize && calls_object_constructor(translation, bytecode)) {
        pop(translation, 'A');
        return;
    }
    bool has_receiver = bytecode->opcode != BC_INVOKESTATIC && bytecode->opcode != BC_INVOKEDYNAMIC;
    char kinds[DESCRIPTOR_MAX_PARAMETER_SLOTS + 1];
    uint16_t count = 0;
    if (has_receiver)
        kinds[count++] = 'A';
    const char *type = bytecode_descriptor(translation->file, bytecode) + 1;
    for (; *type != ')'; type = descriptor_skip(type))
        kinds[count++] = descriptor_stack_kind(type);

    Operand arguments[DESCRIPTOR_MAX_PARAMETER_SLOTS + 1];
    for (int index = count - 1; index >= 0; index--)
        arguments[index] = pop(translation, kinds[index]);
    for (int index = 0; index < count; index++)
        operand_to_slot(translation, &arguments[index]);

    unsigned traits = (has_receiver ? CHECKS_NULL : 0) | (count > NAMED_ARGUMENTS ? USES_LIST
                                                          : count == 3            ? USES_THIRD
                                                                                  : 0);
    Instruction *call = count == 0 ? emit(translation, op_link, 0)
                                   : emit_operation(translation, (Forms){op_link, op_link}, &arguments[0],
                                                    count > 1 ? &arguments[1] : NULL, traits);
    if (count >= NAMED_ARGUMENTS)
        call->third =
            traits & USES_LIST ? add_argument_list(translation, arguments, count) : (uint16_t)arguments[2].slot;
    push_result(translation, descriptor_stack_kind(type + 1));
}

static void translate_multianewarray(Translation *translation, const DecodedBytecode *bytecode) {
    settle_from(translation, translation->depth - (uint32_t)bytecode->value);
    for (int dimension = 0; dimension < bytecode->value; dimension++)
        pop(translation, 'I');
    emit(translation, op_link, USES_LEFT)->left = stack_slot(translation, translation->depth);
    push_result(translation, 'A');
}

int32_t translate_bytecode(Translation *translation, const DecodedBytecode *bytecode) {
    Bytecode opcode = bytecode->opcode;
    const BytecodeInfo *info = &bytecode_table[opcode];
    begin_bytecode(translation, bytecode->offset);
    switch (opcode) {
    case BC_NOP:
        if (!translation->optimize)
            emit(translation, op_nop, 0);
        break;
    case BC_ACONST_NULL: push_constant(translation, 'A', slot_ref(NULL)); break;
    case BC_LCONST_0 ... BC_LDC2_W: translate_constant(translation, bytecode); break;
    case BC_ILOAD ... BC_ALOAD:
        push(translation, info->pushes[0],
             (Operand){.slot = local_slot(translation, bytecode->index, info->pushes[0]),
                       .is_reference = opcode == BC_ALOAD});
        break;
    case BC_ISTORE ... BC_ASTORE:
        emit_store(translation, local_slot(translation, bytecode->index, info->pops[0]),
                   pop(translation, info->pops[0]));
        break;
    case BC_IINC: translate_iinc(translation, bytecode); break;
    case BC_IALOAD ... BC_SALOAD: translate_operator(translation, opcode, array_forms[opcode], CHECKS_NULL); break;
    case BC_IASTORE ... BC_SASTORE: translate_array_store(translation, opcode); break;
    case BC_POP ... BC_SWAP: translate_shuffle(translation, opcode); break;
    case BC_INEG ... BC_DNEG:
    case BC_I2L ... BC_I2S: translate_operator(translation, opcode, conversion_forms[opcode], 0); break;
    case BC_IDIV ... BC_LDIV:
    case BC_IREM ... BC_LREM: translate_division(translation, opcode); break;
    case BC_IADD ... BC_DMUL:
    case BC_FDIV ... BC_DDIV:
    case BC_FREM ... BC_DREM:
    case BC_ISHL ... BC_LXOR: translate_operator(translation, opcode, arithmetic_forms[opcode], 0); break;
    case BC_LCMP ... BC_DCMPG:
        if (comparison_feeds_branch(translation, bytecode))
            return translate_control(translation, bytecode);
        translate_operator(translation, opcode, conversion_forms[opcode], 0);
        break;
    case BC_GETSTATIC ... BC_PUTFIELD: translate_field(translation, bytecode); break;
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: translate_call(translation, bytecode); break;
    case BC_NEW:
        emit(translation, op_link, 0);
        push_result(translation, 'A');
        break;
    case BC_NEWARRAY: return translate_newarray(translation, bytecode);
    case BC_ANEWARRAY:
    case BC_CHECKCAST:
    case BC_INSTANCEOF: translate_operator(translation, opcode, link_forms, 0); break;
    case BC_MULTIANEWARRAY: translate_multianewarray(translation, bytecode); break;
    case BC_ARRAYLENGTH: translate_operator(translation, opcode, arraylength_forms, CHECKS_NULL); break;
    case BC_MONITORENTER:
    case BC_MONITOREXIT:
        translation->layout.uses_monitors = true;
        translate_operator(translation, opcode, (Forms){opcode == BC_MONITORENTER ? op_monitorenter : op_monitorexit},
                           CHECKS_NULL);
        break;
    case BC_ATHROW: translate_operator(translation, opcode, (Forms){op_athrow}, CHECKS_NULL); return NOWHERE;
    default: return translate_control(translation, bytecode);
    }
    return (int32_t)bytecode->next;
}
