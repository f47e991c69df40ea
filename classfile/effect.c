#include "classfile/effect.h"

#include "classfile/constants.h"
#include "classfile/descriptor.h"

/* Member references and dynamic entries alike have their NameAndType second, and it has its descriptor second. */
const char *bytecode_descriptor(const ClassFile *file, const DecodedBytecode *bytecode) {
    unsigned name_and_type = bytes_u2(constant_body(file, bytecode->index) + 2);
    return (const char *)constant_utf8_bytes(file, bytes_u2(constant_body(file, name_and_type) + 2)).data;
}

static char constant_kind(const ClassFile *file, const DecodedBytecode *bytecode) {
    switch (constant_tag(file, bytecode->index)) {
    case CONSTANT_INTEGER: return 'I';
    case CONSTANT_FLOAT: return 'F';
    case CONSTANT_LONG: return 'J';
    case CONSTANT_DOUBLE: return 'D';
    case CONSTANT_DYNAMIC: return descriptor_stack_kind(bytecode_descriptor(file, bytecode));
    default: return 'A';
    }
}

char bytecode_result_kind(const ClassFile *file, const DecodedBytecode *bytecode) {
    switch (bytecode->opcode) {
    case BC_LDC:
    case BC_LDC2_W: return constant_kind(file, bytecode);
    case BC_GETSTATIC:
    case BC_GETFIELD: return descriptor_stack_kind(bytecode_descriptor(file, bytecode));
    case BC_POP:
    case BC_POP2:
    case BC_PUTSTATIC:
    case BC_PUTFIELD: return 'V';
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC:
        return descriptor_stack_kind(descriptor_return_type(bytecode_descriptor(file, bytecode)));
    case BC_MULTIANEWARRAY: return 'A';
    default:
        return bytecode_table[bytecode->opcode].pushes[0] != '\0' ? bytecode_table[bytecode->opcode].pushes[0] : 'V';
    }
}

uint32_t bytecode_popped_positions(const ClassFile *file, const DecodedBytecode *bytecode) {
    uint32_t positions = 0;
    switch (bytecode->opcode) {
    case BC_LDC:
    case BC_LDC2_W:
    case BC_GETSTATIC: return 0;
    case BC_POP:
    case BC_GETFIELD: return 1;
    case BC_POP2: return 2;
    case BC_PUTSTATIC: return descriptor_slots(bytecode_descriptor(file, bytecode));
    case BC_PUTFIELD: return 1 + descriptor_slots(bytecode_descriptor(file, bytecode));
    case BC_INVOKESTATIC:
    case BC_INVOKEDYNAMIC: return descriptor_parameter_slots(bytecode_descriptor(file, bytecode));
    case BC_INVOKEVIRTUAL:
    case BC_INVOKESPECIAL:
    case BC_INVOKEINTERFACE: return 1 + descriptor_parameter_slots(bytecode_descriptor(file, bytecode));
    case BC_MULTIANEWARRAY: return (uint32_t)bytecode->value;
    default:
        for (const char *kind = bytecode_table[bytecode->opcode].pops; *kind != '\0'; kind++)
            positions += descriptor_slots(kind);
        return positions;
    }
}
