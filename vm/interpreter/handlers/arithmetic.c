/* vm/interpreter/handlers/arithmetic.c: the binary operators (JVMS 6.5). The build passes -fwrapv, so overflow wraps as
 * in Java.
 */
#include "vm/exceptions.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <math.h>

SLOW_PATH static void op_divided_by_zero(PARAMETERS) {
    save_state(ip, frame, self);
    throw_new(self, "java/lang/ArithmeticException", "/ by zero");
    return resume(self);
}

/* The smallest value divided by -1 overflows, which faults in C and wraps in Java. */
INLINE void divide_int(PARAMETERS, int32_t dividend, int32_t divisor) {
    if (rarely(divisor == 0))
        return op_divided_by_zero(STATE);
    return put_int(STATE, rarely(divisor == -1) ? -dividend : dividend / divisor);
}

INLINE void remainder_int(PARAMETERS, int32_t dividend, int32_t divisor) {
    if (rarely(divisor == 0))
        return op_divided_by_zero(STATE);
    return put_int(STATE, rarely(divisor == -1) ? 0 : dividend % divisor);
}

INLINE void divide_long(PARAMETERS, int64_t dividend, int64_t divisor) {
    if (rarely(divisor == 0))
        return op_divided_by_zero(STATE);
    return put_long(STATE, rarely(divisor == -1) ? -dividend : dividend / divisor);
}

INLINE void remainder_long(PARAMETERS, int64_t dividend, int64_t divisor) {
    if (rarely(divisor == 0))
        return op_divided_by_zero(STATE);
    return put_long(STATE, rarely(divisor == -1) ? 0 : dividend % divisor);
}

/* Dividing by a constant above 1 is multiplying by its reciprocal, which takes half the time. The translator puts the
 * reciprocal's bits, less a leading one, in the operand, and its exponent in `number`. */
INLINE int64_t quotient(const Instruction *ip, int64_t dividend) {
    int64_t scaled = dividend + (int64_t)((__int128)dividend * CONSTANT.j >> 64);
    return (scaled >> ip->number) + (dividend < 0);
}

INLINE int64_t modulus(const Instruction *ip, int64_t dividend) {
    return dividend - quotient(ip, dividend) * ip->immediate;
}

/* A shift uses only the low bits of its distance. */
INLINE int32_t shift_left(int32_t value, int32_t distance) { return (int32_t)((uint32_t)value << (distance & 31)); }
INLINE int32_t shift_right(int32_t value, int32_t distance) { return value >> (distance & 31); }
INLINE int32_t shift_in_zeros(int32_t value, int32_t distance) { return (int32_t)((uint32_t)value >> (distance & 31)); }
INLINE int64_t long_left(int64_t value, int32_t distance) { return (int64_t)((uint64_t)value << (distance & 63)); }
INLINE int64_t long_right(int64_t value, int32_t distance) { return value >> (distance & 63); }
INLINE int64_t long_in_zeros(int64_t value, int32_t distance) { return (int64_t)((uint64_t)value >> (distance & 63)); }

HANDLER(op_iadd) { return put_int(STATE, LEFT.i + RIGHT.i); }
HANDLER(op_iadd_last) { return put_int(STATE, last.i + RIGHT.i); }
HANDLER(op_iadd_constant) { return put_int(STATE, LEFT.i + ip->immediate); }
HANDLER(op_iadd_last_constant) { return put_int(STATE, last.i + ip->immediate); }

HANDLER(op_isub) { return put_int(STATE, LEFT.i - RIGHT.i); }
HANDLER(op_isub_last) { return put_int(STATE, last.i - RIGHT.i); }
HANDLER(op_isub_right_last) { return put_int(STATE, LEFT.i - last.i); }
HANDLER(op_isub_constant) { return put_int(STATE, LEFT.i - ip->immediate); }
HANDLER(op_isub_last_constant) { return put_int(STATE, last.i - ip->immediate); }

HANDLER(op_imul) { return put_int(STATE, LEFT.i * RIGHT.i); }
HANDLER(op_imul_last) { return put_int(STATE, last.i * RIGHT.i); }
HANDLER(op_imul_constant) { return put_int(STATE, LEFT.i * ip->immediate); }
HANDLER(op_imul_last_constant) { return put_int(STATE, last.i * ip->immediate); }

HANDLER(op_idiv) { return divide_int(STATE, LEFT.i, RIGHT.i); }
HANDLER(op_idiv_last) { return divide_int(STATE, last.i, RIGHT.i); }
HANDLER(op_idiv_constant) { return put_int(STATE, (int32_t)quotient(ip, LEFT.i)); }
HANDLER(op_idiv_last_constant) { return put_int(STATE, (int32_t)quotient(ip, last.i)); }

HANDLER(op_irem) { return remainder_int(STATE, LEFT.i, RIGHT.i); }
HANDLER(op_irem_last) { return remainder_int(STATE, last.i, RIGHT.i); }
HANDLER(op_irem_constant) { return put_int(STATE, (int32_t)modulus(ip, LEFT.i)); }
HANDLER(op_irem_last_constant) { return put_int(STATE, (int32_t)modulus(ip, last.i)); }

HANDLER(op_ishl) { return put_int(STATE, shift_left(LEFT.i, RIGHT.i)); }
HANDLER(op_ishl_last) { return put_int(STATE, shift_left(last.i, RIGHT.i)); }
HANDLER(op_ishl_constant) { return put_int(STATE, shift_left(LEFT.i, ip->immediate)); }
HANDLER(op_ishl_last_constant) { return put_int(STATE, shift_left(last.i, ip->immediate)); }

HANDLER(op_ishr) { return put_int(STATE, shift_right(LEFT.i, RIGHT.i)); }
HANDLER(op_ishr_last) { return put_int(STATE, shift_right(last.i, RIGHT.i)); }
HANDLER(op_ishr_constant) { return put_int(STATE, shift_right(LEFT.i, ip->immediate)); }
HANDLER(op_ishr_last_constant) { return put_int(STATE, shift_right(last.i, ip->immediate)); }

HANDLER(op_iushr) { return put_int(STATE, shift_in_zeros(LEFT.i, RIGHT.i)); }
HANDLER(op_iushr_last) { return put_int(STATE, shift_in_zeros(last.i, RIGHT.i)); }
HANDLER(op_iushr_constant) { return put_int(STATE, shift_in_zeros(LEFT.i, ip->immediate)); }
HANDLER(op_iushr_last_constant) { return put_int(STATE, shift_in_zeros(last.i, ip->immediate)); }

HANDLER(op_ladd) { return put_long(STATE, LEFT.j + RIGHT.j); }
HANDLER(op_ladd_last) { return put_long(STATE, last.j + RIGHT.j); }
HANDLER(op_ladd_constant) { return put_long(STATE, LEFT.j + CONSTANT.j); }
HANDLER(op_ladd_last_constant) { return put_long(STATE, last.j + CONSTANT.j); }

HANDLER(op_lsub) { return put_long(STATE, LEFT.j - RIGHT.j); }
HANDLER(op_lsub_last) { return put_long(STATE, last.j - RIGHT.j); }
HANDLER(op_lsub_right_last) { return put_long(STATE, LEFT.j - last.j); }
HANDLER(op_lsub_constant) { return put_long(STATE, LEFT.j - CONSTANT.j); }
HANDLER(op_lsub_last_constant) { return put_long(STATE, last.j - CONSTANT.j); }

HANDLER(op_lmul) { return put_long(STATE, LEFT.j * RIGHT.j); }
HANDLER(op_lmul_last) { return put_long(STATE, last.j * RIGHT.j); }
HANDLER(op_lmul_constant) { return put_long(STATE, LEFT.j * CONSTANT.j); }
HANDLER(op_lmul_last_constant) { return put_long(STATE, last.j * CONSTANT.j); }

HANDLER(op_ldiv) { return divide_long(STATE, LEFT.j, RIGHT.j); }
HANDLER(op_ldiv_last) { return divide_long(STATE, last.j, RIGHT.j); }
HANDLER(op_ldiv_constant) { return put_long(STATE, quotient(ip, LEFT.j)); }
HANDLER(op_ldiv_last_constant) { return put_long(STATE, quotient(ip, last.j)); }

HANDLER(op_lrem) { return remainder_long(STATE, LEFT.j, RIGHT.j); }
HANDLER(op_lrem_last) { return remainder_long(STATE, last.j, RIGHT.j); }
HANDLER(op_lrem_constant) { return put_long(STATE, modulus(ip, LEFT.j)); }
HANDLER(op_lrem_last_constant) { return put_long(STATE, modulus(ip, last.j)); }

HANDLER(op_lshl) { return put_long(STATE, long_left(LEFT.j, RIGHT.i)); }
HANDLER(op_lshl_last) { return put_long(STATE, long_left(last.j, RIGHT.i)); }
HANDLER(op_lshl_constant) { return put_long(STATE, long_left(LEFT.j, ip->immediate)); }
HANDLER(op_lshl_last_constant) { return put_long(STATE, long_left(last.j, ip->immediate)); }

HANDLER(op_lshr) { return put_long(STATE, long_right(LEFT.j, RIGHT.i)); }
HANDLER(op_lshr_last) { return put_long(STATE, long_right(last.j, RIGHT.i)); }
HANDLER(op_lshr_constant) { return put_long(STATE, long_right(LEFT.j, ip->immediate)); }
HANDLER(op_lshr_last_constant) { return put_long(STATE, long_right(last.j, ip->immediate)); }

HANDLER(op_lushr) { return put_long(STATE, long_in_zeros(LEFT.j, RIGHT.i)); }
HANDLER(op_lushr_last) { return put_long(STATE, long_in_zeros(last.j, RIGHT.i)); }
HANDLER(op_lushr_constant) { return put_long(STATE, long_in_zeros(LEFT.j, ip->immediate)); }
HANDLER(op_lushr_last_constant) { return put_long(STATE, long_in_zeros(last.j, ip->immediate)); }

/* These serve ints too, since no handler reads the upper half of a slot that holds an int. */
HANDLER(op_land) { return put_long(STATE, LEFT.j & RIGHT.j); }
HANDLER(op_land_last) { return put_long(STATE, last.j & RIGHT.j); }
HANDLER(op_land_constant) { return put_long(STATE, LEFT.j & CONSTANT.j); }
HANDLER(op_land_last_constant) { return put_long(STATE, last.j & CONSTANT.j); }

HANDLER(op_lor) { return put_long(STATE, LEFT.j | RIGHT.j); }
HANDLER(op_lor_last) { return put_long(STATE, last.j | RIGHT.j); }
HANDLER(op_lor_constant) { return put_long(STATE, LEFT.j | CONSTANT.j); }
HANDLER(op_lor_last_constant) { return put_long(STATE, last.j | CONSTANT.j); }

HANDLER(op_lxor) { return put_long(STATE, LEFT.j ^ RIGHT.j); }
HANDLER(op_lxor_last) { return put_long(STATE, last.j ^ RIGHT.j); }
HANDLER(op_lxor_constant) { return put_long(STATE, LEFT.j ^ CONSTANT.j); }
HANDLER(op_lxor_last_constant) { return put_long(STATE, last.j ^ CONSTANT.j); }

HANDLER(op_fadd) { return put_float(STATE, LEFT.f + RIGHT.f); }
HANDLER(op_fadd_last) { return put_float(STATE, last.f + RIGHT.f); }
HANDLER(op_fadd_constant) { return put_float(STATE, LEFT.f + CONSTANT.f); }

HANDLER(op_fsub) { return put_float(STATE, LEFT.f - RIGHT.f); }
HANDLER(op_fsub_last) { return put_float(STATE, last.f - RIGHT.f); }
HANDLER(op_fsub_constant) { return put_float(STATE, LEFT.f - CONSTANT.f); }

HANDLER(op_fmul) { return put_float(STATE, LEFT.f * RIGHT.f); }
HANDLER(op_fmul_last) { return put_float(STATE, last.f * RIGHT.f); }
HANDLER(op_fmul_constant) { return put_float(STATE, LEFT.f * CONSTANT.f); }

HANDLER(op_fdiv) { return put_float(STATE, LEFT.f / RIGHT.f); }
HANDLER(op_fdiv_last) { return put_float(STATE, last.f / RIGHT.f); }
HANDLER(op_fdiv_constant) { return put_float(STATE, LEFT.f / CONSTANT.f); }

HANDLER(op_dadd) { return put_double(STATE, LEFT.d + RIGHT.d); }
HANDLER(op_dadd_last) { return put_double(STATE, real + RIGHT.d); }
HANDLER(op_dadd_constant) { return put_double(STATE, LEFT.d + CONSTANT.d); }
HANDLER(op_dadd_last_constant) { return put_double(STATE, real + CONSTANT.d); }

HANDLER(op_dsub) { return put_double(STATE, LEFT.d - RIGHT.d); }
HANDLER(op_dsub_last) { return put_double(STATE, real - RIGHT.d); }
HANDLER(op_dsub_right_last) { return put_double(STATE, LEFT.d - real); }
HANDLER(op_dsub_constant) { return put_double(STATE, LEFT.d - CONSTANT.d); }
HANDLER(op_dsub_last_constant) { return put_double(STATE, real - CONSTANT.d); }

HANDLER(op_dmul) { return put_double(STATE, LEFT.d * RIGHT.d); }
HANDLER(op_dmul_last) { return put_double(STATE, real * RIGHT.d); }
HANDLER(op_dmul_constant) { return put_double(STATE, LEFT.d * CONSTANT.d); }
HANDLER(op_dmul_last_constant) { return put_double(STATE, real * CONSTANT.d); }

HANDLER(op_ddiv) { return put_double(STATE, LEFT.d / RIGHT.d); }
HANDLER(op_ddiv_last) { return put_double(STATE, real / RIGHT.d); }
HANDLER(op_ddiv_right_last) { return put_double(STATE, LEFT.d / real); }
HANDLER(op_ddiv_constant) { return put_double(STATE, LEFT.d / CONSTANT.d); }
HANDLER(op_ddiv_last_constant) { return put_double(STATE, real / CONSTANT.d); }

HANDLER(op_frem) { return put_float(STATE, fmodf(LEFT.f, RIGHT.f)); }
HANDLER(op_drem) { return put_double(STATE, fmod(LEFT.d, RIGHT.d)); }

const Forms arithmetic_forms[BC_LXOR + 1] = {
    [BC_IADD] = {op_iadd, op_iadd_last, NULL, op_iadd_constant, op_iadd_last_constant},
    [BC_ISUB] = {op_isub, op_isub_last, op_isub_right_last, op_isub_constant, op_isub_last_constant},
    [BC_IMUL] = {op_imul, op_imul_last, NULL, op_imul_constant, op_imul_last_constant},
    [BC_IDIV] = {op_idiv, op_idiv_last, NULL, op_idiv_constant, op_idiv_last_constant},
    [BC_IREM] = {op_irem, op_irem_last, NULL, op_irem_constant, op_irem_last_constant},
    [BC_ISHL] = {op_ishl, op_ishl_last, NULL, op_ishl_constant, op_ishl_last_constant},
    [BC_ISHR] = {op_ishr, op_ishr_last, NULL, op_ishr_constant, op_ishr_last_constant},
    [BC_IUSHR] = {op_iushr, op_iushr_last, NULL, op_iushr_constant, op_iushr_last_constant},
    [BC_LADD] = {op_ladd, op_ladd_last, NULL, op_ladd_constant, op_ladd_last_constant},
    [BC_LSUB] = {op_lsub, op_lsub_last, op_lsub_right_last, op_lsub_constant, op_lsub_last_constant},
    [BC_LMUL] = {op_lmul, op_lmul_last, NULL, op_lmul_constant, op_lmul_last_constant},
    [BC_LDIV] = {op_ldiv, op_ldiv_last, NULL, op_ldiv_constant, op_ldiv_last_constant},
    [BC_LREM] = {op_lrem, op_lrem_last, NULL, op_lrem_constant, op_lrem_last_constant},
    [BC_LSHL] = {op_lshl, op_lshl_last, NULL, op_lshl_constant, op_lshl_last_constant},
    [BC_LSHR] = {op_lshr, op_lshr_last, NULL, op_lshr_constant, op_lshr_last_constant},
    [BC_LUSHR] = {op_lushr, op_lushr_last, NULL, op_lushr_constant, op_lushr_last_constant},
    [BC_LAND] = {op_land, op_land_last, NULL, op_land_constant, op_land_last_constant},
    [BC_IAND] = {op_land, op_land_last, NULL, op_land_constant, op_land_last_constant},
    [BC_LOR] = {op_lor, op_lor_last, NULL, op_lor_constant, op_lor_last_constant},
    [BC_IOR] = {op_lor, op_lor_last, NULL, op_lor_constant, op_lor_last_constant},
    [BC_LXOR] = {op_lxor, op_lxor_last, NULL, op_lxor_constant, op_lxor_last_constant},
    [BC_IXOR] = {op_lxor, op_lxor_last, NULL, op_lxor_constant, op_lxor_last_constant},
    [BC_FADD] = {op_fadd, op_fadd_last, NULL, op_fadd_constant},
    [BC_FSUB] = {op_fsub, op_fsub_last, NULL, op_fsub_constant},
    [BC_FMUL] = {op_fmul, op_fmul_last, NULL, op_fmul_constant},
    [BC_FDIV] = {op_fdiv, op_fdiv_last, NULL, op_fdiv_constant},
    [BC_DADD] = {op_dadd, op_dadd_last, NULL, op_dadd_constant, op_dadd_last_constant},
    [BC_DSUB] = {op_dsub, op_dsub_last, op_dsub_right_last, op_dsub_constant, op_dsub_last_constant},
    [BC_DMUL] = {op_dmul, op_dmul_last, NULL, op_dmul_constant, op_dmul_last_constant},
    [BC_DDIV] = {op_ddiv, op_ddiv_last, op_ddiv_right_last, op_ddiv_constant, op_ddiv_last_constant},
    [BC_FREM] = {op_frem},
    [BC_DREM] = {op_drem},
};
