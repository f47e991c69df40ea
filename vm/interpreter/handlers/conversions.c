/* vm/interpreter/handlers/conversions.c: negation, conversion between primitive types, and three-way comparison. */
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <math.h>

/* Java saturates, and turns NaN to zero, where C is undefined. Every float is exactly a double. */
INLINE int32_t real_to_int(double value) {
    if (rarely(!(fabs(value) < 0x1p31)))
        return isnan(value) ? 0 : value < 0 ? INT32_MIN : INT32_MAX;
    return (int32_t)value;
}

INLINE int64_t real_to_long(double value) {
    if (rarely(!(fabs(value) < 0x1p63)))
        return isnan(value) ? 0 : value < 0 ? INT64_MIN : INT64_MAX;
    return (int64_t)value;
}

INLINE int32_t compare_reals(double left, double right, int32_t unordered) {
    return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
}

HANDLER(op_ineg) { return put_int(STATE, -LEFT.i); }
HANDLER(op_lneg) { return put_long(STATE, -LEFT.j); }
HANDLER(op_fneg) { return put_float(STATE, -LEFT.f); }
HANDLER(op_dneg) { return put_double(STATE, -LEFT.d); }

HANDLER(op_i2b) { return put_int(STATE, (int8_t)LEFT.i); }
HANDLER(op_i2b_last) { return put_int(STATE, (int8_t)last.i); }
HANDLER(op_i2c) { return put_int(STATE, (uint16_t)LEFT.i); }
HANDLER(op_i2c_last) { return put_int(STATE, (uint16_t)last.i); }
HANDLER(op_i2s) { return put_int(STATE, (int16_t)LEFT.i); }
HANDLER(op_i2l) { return put_long(STATE, LEFT.i); }
HANDLER(op_i2l_last) { return put_long(STATE, last.i); }
HANDLER(op_i2f) { return put_float(STATE, (float)LEFT.i); }
HANDLER(op_i2d) { return put_double(STATE, LEFT.i); }
HANDLER(op_i2d_last) { return put_double(STATE, last.i); }

HANDLER(op_l2i) { return put_int(STATE, (int32_t)LEFT.j); }
HANDLER(op_l2f) { return put_float(STATE, (float)LEFT.j); }
HANDLER(op_l2d) { return put_double(STATE, (double)LEFT.j); }

HANDLER(op_f2i) { return put_int(STATE, real_to_int(LEFT.f)); }
HANDLER(op_f2l) { return put_long(STATE, real_to_long(LEFT.f)); }
HANDLER(op_f2d) { return put_double(STATE, LEFT.f); }

HANDLER(op_d2i) { return put_int(STATE, real_to_int(LEFT.d)); }
HANDLER(op_d2i_last) { return put_int(STATE, real_to_int(real)); }
HANDLER(op_d2l) { return put_long(STATE, real_to_long(LEFT.d)); }
HANDLER(op_d2f) { return put_float(STATE, (float)LEFT.d); }

HANDLER(op_lcmp) { return put_int(STATE, (LEFT.j > RIGHT.j) - (LEFT.j < RIGHT.j)); }
HANDLER(op_fcmpl) { return put_int(STATE, compare_reals(LEFT.f, RIGHT.f, -1)); }
HANDLER(op_fcmpg) { return put_int(STATE, compare_reals(LEFT.f, RIGHT.f, 1)); }
HANDLER(op_dcmpl) { return put_int(STATE, compare_reals(LEFT.d, RIGHT.d, -1)); }
HANDLER(op_dcmpg) { return put_int(STATE, compare_reals(LEFT.d, RIGHT.d, 1)); }

const Forms conversion_forms[BC_DCMPG + 1] = {
    [BC_INEG] = {op_ineg},
    [BC_LNEG] = {op_lneg},
    [BC_FNEG] = {op_fneg},
    [BC_DNEG] = {op_dneg},
    [BC_I2B] = {op_i2b, op_i2b_last},
    [BC_I2C] = {op_i2c, op_i2c_last},
    [BC_I2S] = {op_i2s},
    [BC_I2L] = {op_i2l, op_i2l_last},
    [BC_I2F] = {op_i2f},
    [BC_I2D] = {op_i2d, op_i2d_last},
    [BC_L2I] = {op_l2i},
    [BC_L2F] = {op_l2f},
    [BC_L2D] = {op_l2d},
    [BC_F2I] = {op_f2i},
    [BC_F2L] = {op_f2l},
    [BC_F2D] = {op_f2d},
    [BC_D2I] = {op_d2i, op_d2i_last},
    [BC_D2L] = {op_d2l},
    [BC_D2F] = {op_d2f},
    [BC_LCMP] = {op_lcmp},
    [BC_FCMPL] = {op_fcmpl},
    [BC_FCMPG] = {op_fcmpg},
    [BC_DCMPL] = {op_dcmpl},
    [BC_DCMPG] = {op_dcmpg},
};
