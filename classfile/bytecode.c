#include "classfile/bytecode.h"

/* After its padding, a tableswitch holds default, low, high, then a target for each key.
 * A lookupswitch holds default, count, then pairs of key and target. */
static bool decode_switch(const uint8_t *code, uint32_t length, DecodedBytecode *decoded) {
    bool is_table = decoded->opcode == BC_TABLESWITCH;
    uint32_t header = (decoded->offset + 4) & ~3u;
    uint32_t cases = header + (is_table ? 12 : 8);
    if (cases > length)
        return false;
    int64_t count = (int32_t)bytes_u4(code + header + 4);
    if (is_table)
        count = (int32_t)bytes_u4(code + header + 8) - count + 1;
    int64_t end = cases + count * (is_table ? 4 : 8);
    if (count < (is_table ? 1 : 0) || end > length)
        return false;
    decoded->target = (int32_t)(decoded->offset + bytes_u4(code + header));
    decoded->case_count = (uint32_t)count;
    decoded->cases = code + cases;
    decoded->next = (uint32_t)end;
    return true;
}

SwitchCase bytecode_case(const DecodedBytecode *decoded, uint32_t position) {
    bool is_table = decoded->opcode == BC_TABLESWITCH;
    const uint8_t *target = decoded->cases + (is_table ? 4 * position : 8 * position + 4);
    uint32_t key = is_table ? bytes_u4(decoded->cases - 8) + position : bytes_u4(target - 4);
    return (SwitchCase){(int32_t)key, (int32_t)(decoded->offset + bytes_u4(target))};
}

static bool decode_wide(const uint8_t *code, uint32_t length, DecodedBytecode *decoded) {
    Reader reader = reader_of((Span){code + decoded->offset + 1, length - decoded->offset - 1});
    Bytecode opcode = decoded->opcode = reader_u1(&reader);
    decoded->index = reader_u2(&reader);
    if (opcode == BC_IINC)
        decoded->value = (int16_t)reader_u2(&reader);
    decoded->next = length - reader.remaining;
    return !reader.overrun && ((opcode >= BC_ILOAD && opcode <= BC_ALOAD) ||
                               (opcode >= BC_ISTORE && opcode <= BC_ASTORE) || opcode == BC_IINC || opcode == BC_RET);
}

static void set_constant(DecodedBytecode *decoded, Bytecode opcode, int value) {
    decoded->opcode = opcode;
    decoded->value = value;
}

/* The short loads, like the short stores, come in five runs of four: one run for each type. */
static void set_short_local(DecodedBytecode *decoded, Bytecode first_short, Bytecode first_long) {
    unsigned position = decoded->opcode - first_short;
    decoded->opcode = first_long + position / 4;
    decoded->index = position % 4;
}

bool bytecode_decode(const uint8_t *code, uint32_t length, uint32_t offset, DecodedBytecode *decoded) {
    if (offset >= length || code[offset] >= BYTECODE_COUNT)
        return false;
    int opcode = code[offset];
    const uint8_t *operands = code + offset + 1;
    *decoded = (DecodedBytecode){
        .opcode = opcode, .raw_opcode = opcode, .offset = offset, .next = offset + bytecode_table[opcode].length};
    if (decoded->next > length)
        return false;
    switch (opcode) {
    case BC_ICONST_M1 ... BC_ICONST_5: set_constant(decoded, BC_SIPUSH, opcode - BC_ICONST_0); break;
    case BC_LCONST_0 ... BC_LCONST_1: set_constant(decoded, BC_LCONST_0, opcode - BC_LCONST_0); break;
    case BC_FCONST_0 ... BC_FCONST_2: set_constant(decoded, BC_FCONST_0, opcode - BC_FCONST_0); break;
    case BC_DCONST_0 ... BC_DCONST_1: set_constant(decoded, BC_DCONST_0, opcode - BC_DCONST_0); break;
    case BC_BIPUSH: set_constant(decoded, BC_SIPUSH, (int8_t)operands[0]); break;
    case BC_SIPUSH: decoded->value = (int16_t)bytes_u2(operands); break;
    case BC_NEWARRAY: decoded->value = operands[0]; break;
    case BC_ILOAD_0 ... BC_ALOAD_3: set_short_local(decoded, BC_ILOAD_0, BC_ILOAD); break;
    case BC_ISTORE_0 ... BC_ASTORE_3: set_short_local(decoded, BC_ISTORE_0, BC_ISTORE); break;
    case BC_LDC:
    case BC_ILOAD ... BC_ALOAD:
    case BC_ISTORE ... BC_ASTORE:
    case BC_RET: decoded->index = operands[0]; break;
    case BC_IINC:
        decoded->index = operands[0];
        decoded->value = (int8_t)operands[1];
        break;
    case BC_LDC_W:
        decoded->opcode = BC_LDC;
        decoded->index = bytes_u2(operands);
        break;
    case BC_LDC2_W:
    case BC_GETSTATIC ... BC_INVOKESTATIC:
    case BC_INVOKEDYNAMIC:
    case BC_NEW:
    case BC_ANEWARRAY:
    case BC_CHECKCAST:
    case BC_INSTANCEOF: decoded->index = bytes_u2(operands); break;
    case BC_INVOKEINTERFACE:
    case BC_MULTIANEWARRAY:
        decoded->index = bytes_u2(operands);
        decoded->value = operands[2];
        break;
    case BC_IFEQ ... BC_JSR:
    case BC_IFNULL:
    case BC_IFNONNULL: decoded->target = (int32_t)offset + (int16_t)bytes_u2(operands); break;
    case BC_GOTO_W:
    case BC_JSR_W:
        decoded->opcode = opcode == BC_GOTO_W ? BC_GOTO : BC_JSR;
        decoded->target = (int32_t)(offset + bytes_u4(operands));
        break;
    case BC_TABLESWITCH:
    case BC_LOOKUPSWITCH: return decode_switch(code, length, decoded);
    case BC_WIDE: return decode_wide(code, length, decoded);
    default: break;
    }
    return true;
}

char bytecode_newarray_kind(int32_t type_code) {
    enum { T_BOOLEAN = 4, T_LONG = 11 };
    if (type_code < T_BOOLEAN || type_code > T_LONG)
        return 0;
    return "ZCFDBSIJ"[type_code - T_BOOLEAN];
}
