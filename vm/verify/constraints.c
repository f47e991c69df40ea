/* vm/verify/constraints.c: the static constraints (JVMS 4.9.1): what each instruction must satisfy by itself, even if
 * it is never reached. After them, every jump lands on an instruction, every local exists and every constant is of the
 * right kind. */
#include "classfile/descriptor.h"
#include "vm/verify/verification.h"

#include <string.h>

bool constraints_is_instruction(const Verifier *verifier, int64_t offset) {
    return offset >= 0 && offset < verifier->method->code_length && (verifier->marks[offset] & MARK_INSTRUCTION);
}

static void check_target(Verifier *verifier, int32_t target) {
    if (constraints_is_instruction(verifier, target))
        verifier->marks[target] |= MARK_JOIN;
    else
        verify_fail(verifier, "Illegal target of jump or branch", "no instruction starts at %d", target);
}

static void check_switch(Verifier *verifier, const DecodedBytecode *instruction) {
    for (uint32_t at = instruction->offset + 1; at % 4 != 0 && verifier->file->major_version < MAJOR_JAVA_7; at++)
        if (verifier->method->code[at] != 0)
            verify_fail(verifier, "Bad switch", "its padding is not zero");
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        SwitchCase entry = bytecode_case(instruction, i);
        if (i > 0 && entry.key <= bytecode_case(instruction, i - 1).key)
            verify_fail(verifier, "Bad switch", "its keys do not ascend");
        check_target(verifier, entry.target);
    }
}

static void check_local(Verifier *verifier, const DecodedBytecode *instruction) {
    Bytecode opcode = instruction->opcode;
    bool is_wide = opcode == BC_LLOAD || opcode == BC_DLOAD || opcode == BC_LSTORE || opcode == BC_DSTORE;
    if (instruction->index + is_wide >= verifier->method->max_locals)
        verify_fail(verifier, "Illegal local variable number", "max_locals is %u", verifier->method->max_locals);
}

static bool expect_constant(Verifier *verifier, bool is_right, const char *expected) {
    if (!is_right)
        verify_fail(verifier, "Illegal type in constant pool", "expected %s at index %u", expected,
                    verifier->instruction.index);
    return is_right;
}

static void check_ldc(Verifier *verifier, const DecodedBytecode *instruction) {
    const ClassFile *file = verifier->file;
    ConstantTag tag = constant_tag(file, instruction->index);
    bool loadable = constant_is_loadable(file, instruction->index) &&
                    (tag != CONSTANT_CLASS || file->major_version >= MAJOR_JAVA_5);
    bool is_wide =
        tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE ||
        (tag == CONSTANT_DYNAMIC && descriptor_slots(constant_dynamic(file, instruction->index).descriptor) == 2);
    bool wants_wide = instruction->opcode == BC_LDC2_W;
    expect_constant(verifier, loadable && is_wide == wants_wide, wants_wide ? "a long or double" : "a one-slot value");
}

static bool names_right_method(const ClassFile *file, Bytecode opcode, ConstantTag tag) {
    switch (opcode) {
    case BC_INVOKEDYNAMIC: return tag == CONSTANT_INVOKE_DYNAMIC;
    case BC_INVOKEINTERFACE: return tag == CONSTANT_INTERFACE_METHODREF;
    case BC_INVOKEVIRTUAL: return tag == CONSTANT_METHODREF;
    default:
        return tag == CONSTANT_METHODREF ||
               (tag == CONSTANT_INTERFACE_METHODREF && file->major_version >= MAJOR_JAVA_8);
    }
}

static void check_invoke(Verifier *verifier, const DecodedBytecode *instruction) {
    const ClassFile *file = verifier->file;
    Bytecode opcode = instruction->opcode;
    ConstantTag tag = constant_tag(file, instruction->index);
    if (!expect_constant(verifier, names_right_method(file, opcode, tag), "a method for this kind of call"))
        return;
    NameAndType callee = constant_name_and_type(file, bytes_u2(constant_body(file, instruction->index) + 2));
    if (*callee.name == '<' && (opcode != BC_INVOKESPECIAL || tag != CONSTANT_METHODREF))
        verify_fail(verifier, "Illegal call to internal method",
                    "only invokespecial may call <init>, and nothing <clinit>");
    verify_spend(verifier, symbol_length(callee.descriptor));
    int slots =
        descriptor_parameter_slots(callee.descriptor) + (opcode != BC_INVOKESTATIC && opcode != BC_INVOKEDYNAMIC);
    if (slots > DESCRIPTOR_MAX_PARAMETER_SLOTS)
        verify_fail(verifier, "Too many arguments", "they take %d slots", slots);
    if (opcode == BC_INVOKEINTERFACE && instruction->value != slots)
        verify_fail(verifier, "Inconsistent args count operand", "expected %d, found %d", slots, instruction->value);
    const uint8_t *bytes = verifier->method->code + instruction->offset;
    if ((opcode == BC_INVOKEINTERFACE && bytes[4] != 0) || (opcode == BC_INVOKEDYNAMIC && bytes_u2(bytes + 3) != 0))
        verify_fail(verifier, "Bad instruction", "its unused operand bytes are not zero");
}

static void check_class_operand(Verifier *verifier, const DecodedBytecode *instruction) {
    if (!expect_constant(verifier, constant_tag(verifier->file, instruction->index) == CONSTANT_CLASS, "a class"))
        return;
    int dimensions = (int)strspn(constant_class_name(verifier->file, instruction->index), "[");
    if (instruction->opcode == BC_NEW && dimensions > 0)
        verify_fail(verifier, "Illegal new instruction", "expected a class, found an array");
    if (instruction->opcode == BC_ANEWARRAY && dimensions >= DESCRIPTOR_MAX_DIMENSIONS)
        verify_fail(verifier, "Illegal dimension", "an array has at most %d", DESCRIPTOR_MAX_DIMENSIONS);
    if (instruction->opcode == BC_MULTIANEWARRAY && (instruction->value == 0 || instruction->value > dimensions))
        verify_fail(verifier, "Illegal dimension", "the type has %d", dimensions);
}

static void check_instruction(Verifier *verifier, const DecodedBytecode *instruction) {
    if (bytecode_has_target(instruction->opcode))
        check_target(verifier, instruction->target);
    switch (instruction->opcode) {
    case BC_ILOAD ... BC_ALOAD:
    case BC_ISTORE ... BC_ASTORE:
    case BC_IINC:
    case BC_RET: return check_local(verifier, instruction);
    case BC_TABLESWITCH:
    case BC_LOOKUPSWITCH: return check_switch(verifier, instruction);
    case BC_LDC:
    case BC_LDC2_W: return check_ldc(verifier, instruction);
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: return check_invoke(verifier, instruction);
    case BC_NEW:
    case BC_ANEWARRAY:
    case BC_CHECKCAST:
    case BC_INSTANCEOF:
    case BC_MULTIANEWARRAY: return check_class_operand(verifier, instruction);
    case BC_GETSTATIC ... BC_PUTFIELD:
        expect_constant(verifier, constant_tag(verifier->file, instruction->index) == CONSTANT_FIELDREF, "a field");
        return;
    case BC_NEWARRAY:
        if (bytecode_newarray_kind(instruction->value) == 0)
            verify_fail(verifier, "Illegal primitive array type", "%d is not a type code", instruction->value);
        return;
    default: return;
    }
}

void constraints_check(Verifier *verifier) {
    const MethodInfo *method = verifier->method;
    DecodedBytecode *instruction = &verifier->instruction;
    for (uint32_t offset = 0; offset < method->code_length; offset = instruction->next) {
        instruction->offset = offset;
        if (!bytecode_decode(method->code, method->code_length, offset, instruction))
            return verify_fail(verifier, "Bad instruction", "it is unknown, malformed or cut short");
        verifier->marks[offset] = MARK_INSTRUCTION;
    }
    for (uint32_t offset = 0; offset < method->code_length && !verifier->failed; offset = instruction->next) {
        bytecode_decode(method->code, method->code_length, offset, instruction);
        check_instruction(verifier, instruction);
    }
}
