/* classfile/bytecode.h: the JVM's instructions (JVMS 6), and a decoder that hides their many encodings. */
#pragma once

#include "classfile/reader.h"

/* clang-format off */
typedef enum {
    BC_NOP = 0, BC_ACONST_NULL, BC_ICONST_M1, BC_ICONST_0, BC_ICONST_1, BC_ICONST_2, BC_ICONST_3, BC_ICONST_4,
    BC_ICONST_5 = 8, BC_LCONST_0, BC_LCONST_1, BC_FCONST_0, BC_FCONST_1, BC_FCONST_2, BC_DCONST_0, BC_DCONST_1,
    BC_BIPUSH = 16, BC_SIPUSH, BC_LDC, BC_LDC_W, BC_LDC2_W, BC_ILOAD, BC_LLOAD, BC_FLOAD,
    BC_DLOAD = 24, BC_ALOAD, BC_ILOAD_0, BC_ILOAD_1, BC_ILOAD_2, BC_ILOAD_3, BC_LLOAD_0, BC_LLOAD_1,
    BC_LLOAD_2 = 32, BC_LLOAD_3, BC_FLOAD_0, BC_FLOAD_1, BC_FLOAD_2, BC_FLOAD_3, BC_DLOAD_0, BC_DLOAD_1,
    BC_DLOAD_2 = 40, BC_DLOAD_3, BC_ALOAD_0, BC_ALOAD_1, BC_ALOAD_2, BC_ALOAD_3, BC_IALOAD, BC_LALOAD,
    BC_FALOAD = 48, BC_DALOAD, BC_AALOAD, BC_BALOAD, BC_CALOAD, BC_SALOAD, BC_ISTORE, BC_LSTORE,
    BC_FSTORE = 56, BC_DSTORE, BC_ASTORE, BC_ISTORE_0, BC_ISTORE_1, BC_ISTORE_2, BC_ISTORE_3, BC_LSTORE_0,
    BC_LSTORE_1 = 64, BC_LSTORE_2, BC_LSTORE_3, BC_FSTORE_0, BC_FSTORE_1, BC_FSTORE_2, BC_FSTORE_3, BC_DSTORE_0,
    BC_DSTORE_1 = 72, BC_DSTORE_2, BC_DSTORE_3, BC_ASTORE_0, BC_ASTORE_1, BC_ASTORE_2, BC_ASTORE_3, BC_IASTORE,
    BC_LASTORE = 80, BC_FASTORE, BC_DASTORE, BC_AASTORE, BC_BASTORE, BC_CASTORE, BC_SASTORE, BC_POP,
    BC_POP2 = 88, BC_DUP, BC_DUP_X1, BC_DUP_X2, BC_DUP2, BC_DUP2_X1, BC_DUP2_X2, BC_SWAP,
    BC_IADD = 96, BC_LADD, BC_FADD, BC_DADD, BC_ISUB, BC_LSUB, BC_FSUB, BC_DSUB,
    BC_IMUL = 104, BC_LMUL, BC_FMUL, BC_DMUL, BC_IDIV, BC_LDIV, BC_FDIV, BC_DDIV,
    BC_IREM = 112, BC_LREM, BC_FREM, BC_DREM, BC_INEG, BC_LNEG, BC_FNEG, BC_DNEG,
    BC_ISHL = 120, BC_LSHL, BC_ISHR, BC_LSHR, BC_IUSHR, BC_LUSHR, BC_IAND, BC_LAND,
    BC_IOR = 128, BC_LOR, BC_IXOR, BC_LXOR, BC_IINC, BC_I2L, BC_I2F, BC_I2D,
    BC_L2I = 136, BC_L2F, BC_L2D, BC_F2I, BC_F2L, BC_F2D, BC_D2I, BC_D2L,
    BC_D2F = 144, BC_I2B, BC_I2C, BC_I2S, BC_LCMP, BC_FCMPL, BC_FCMPG, BC_DCMPL,
    BC_DCMPG = 152, BC_IFEQ, BC_IFNE, BC_IFLT, BC_IFGE, BC_IFGT, BC_IFLE, BC_IF_ICMPEQ,
    BC_IF_ICMPNE = 160, BC_IF_ICMPLT, BC_IF_ICMPGE, BC_IF_ICMPGT, BC_IF_ICMPLE, BC_IF_ACMPEQ, BC_IF_ACMPNE, BC_GOTO,
    BC_JSR = 168, BC_RET, BC_TABLESWITCH, BC_LOOKUPSWITCH, BC_IRETURN, BC_LRETURN, BC_FRETURN, BC_DRETURN,
    BC_ARETURN = 176, BC_RETURN, BC_GETSTATIC, BC_PUTSTATIC, BC_GETFIELD, BC_PUTFIELD, BC_INVOKEVIRTUAL, BC_INVOKESPECIAL,
    BC_INVOKESTATIC = 184, BC_INVOKEINTERFACE, BC_INVOKEDYNAMIC, BC_NEW, BC_NEWARRAY, BC_ANEWARRAY, BC_ARRAYLENGTH, BC_ATHROW,
    BC_CHECKCAST = 192, BC_INSTANCEOF, BC_MONITORENTER, BC_MONITOREXIT, BC_WIDE, BC_MULTIANEWARRAY, BC_IFNULL, BC_IFNONNULL,
    BC_GOTO_W = 200, BC_JSR_W,
    BYTECODE_COUNT
} Bytecode;
/* clang-format on */

/* `pops` and `pushes` have a letter for each value, deepest first: I, J, F, D, A for a reference, R for a return
 * address. Both are NULL where they depend on an operand or on the stack: ldc, pop, dup, swap, fields, calls and
 * multianewarray. */
typedef struct {
    const char *name;
    uint8_t length; /* 0 for the switches and wide. */
    const char *pops;
    const char *pushes;
} BytecodeInfo;

extern const BytecodeInfo bytecode_table[BYTECODE_COUNT];

/* One instruction in its normal form. Members that it does not use are zero.
 *
 *   In the file                        opcode            Operands
 *   iload_0, iload, wide iload         BC_ILOAD          index; likewise every load and store, and ret
 *   iinc, wide iinc                    BC_IINC           index, value
 *   iconst_<n>, bipush, sipush         BC_SIPUSH         value
 *   lconst_<n>, fconst_<n>, dconst_<n> BC_LCONST_0 etc.  value
 *   ldc, ldc_w                         BC_LDC            index; ldc2_w stays BC_LDC2_W
 *   goto, goto_w, jsr, jsr_w, if...    BC_GOTO, BC_JSR   target
 *   tableswitch, lookupswitch          unchanged         target (the default), case_count, bytecode_case
 *   newarray                           unchanged         value (the type code)
 *   multianewarray, invokeinterface    unchanged         index, value (dimensions; argument slots)
 *   any other that names a constant    unchanged         index */
typedef struct {
    Bytecode opcode;
    Bytecode raw_opcode; /* The byte at `offset`, which may be BC_WIDE. */
    uint32_t offset;
    uint32_t next;  /* The offset of the instruction that follows. */
    uint32_t index; /* A local variable or a constant. */
    int32_t value;
    int32_t target; /* An offset from the start of the code; unchecked. */
    uint32_t case_count;
    const uint8_t *cases;
} DecodedBytecode;

typedef struct {
    int32_t key;
    int32_t target;
} SwitchCase;

/* Returns false for an unknown opcode, or an instruction that is malformed or does not end within `length`. */
bool bytecode_decode(const uint8_t *code, uint32_t length, uint32_t offset, DecodedBytecode *decoded);

/* Case number `position` of either kind of switch. In verified code the keys ascend. */
SwitchCase bytecode_case(const DecodedBytecode *decoded, uint32_t position);

/* The descriptor character of the elements that newarray's type code stands for; 0 for an illegal code. */
char bytecode_newarray_kind(int32_t type_code);

/* These two take an opcode in normal form. */
static inline bool bytecode_has_target(Bytecode opcode) {
    return (opcode >= BC_IFEQ && opcode <= BC_LOOKUPSWITCH && opcode != BC_RET) || opcode == BC_IFNULL ||
           opcode == BC_IFNONNULL;
}

/* False for goto, jsr, ret, the switches, the returns and athrow. */
static inline bool bytecode_falls_through(Bytecode opcode) {
    return (opcode < BC_GOTO || opcode > BC_RETURN) && opcode != BC_ATHROW;
}
