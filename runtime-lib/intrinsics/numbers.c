/* runtime-lib/intrinsics/numbers.c: Math, bit operations, boxing, and the inner loop of BigInteger. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "vm/classes/known.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <math.h>

HANDLER(op_sqrt) { return put_double(STATE, __builtin_sqrt(LEFT.d)); }
HANDLER(op_sqrt_last) { return put_double(STATE, __builtin_sqrt(real)); }
HANDLER(op_abs_double) { return put_double(STATE, fabs(LEFT.d)); }
HANDLER(op_abs_int) { return put_int(STATE, LEFT.i < 0 ? -LEFT.i : LEFT.i); }
HANDLER(op_min_int) { return put_int(STATE, LEFT.i < RIGHT.i ? LEFT.i : RIGHT.i); }
HANDLER(op_max_int) { return put_int(STATE, LEFT.i > RIGHT.i ? LEFT.i : RIGHT.i); }
HANDLER(op_min_long) { return put_long(STATE, LEFT.j < RIGHT.j ? LEFT.j : RIGHT.j); }
HANDLER(op_max_long) { return put_long(STATE, LEFT.j > RIGHT.j ? LEFT.j : RIGHT.j); }
HANDLER(op_same_bits) { return put_any(STATE, LEFT); }

HANDLER(op_leading_zeros_int) { return put_int(STATE, LEFT.i == 0 ? 32 : __builtin_clz((uint32_t)LEFT.i)); }
HANDLER(op_leading_zeros_long) { return put_int(STATE, LEFT.j == 0 ? 64 : __builtin_clzll((uint64_t)LEFT.j)); }
HANDLER(op_trailing_zeros_int) { return put_int(STATE, LEFT.i == 0 ? 32 : __builtin_ctz((uint32_t)LEFT.i)); }
HANDLER(op_trailing_zeros_long) { return put_int(STATE, LEFT.j == 0 ? 64 : __builtin_ctzll((uint64_t)LEFT.j)); }
HANDLER(op_bit_count_int) { return put_int(STATE, __builtin_popcount((uint32_t)LEFT.i)); }
HANDLER(op_bit_count_long) { return put_int(STATE, __builtin_popcountll((uint64_t)LEFT.j)); }
HANDLER(op_reverse_bytes_int) { return put_int(STATE, (int32_t)__builtin_bswap32((uint32_t)LEFT.i)); }
HANDLER(op_reverse_bytes_long) { return put_long(STATE, (int64_t)__builtin_bswap64((uint64_t)LEFT.j)); }
HANDLER(op_multiply_high) { return put_long(STATE, (int64_t)((__int128)LEFT.j * RIGHT.j >> 64)); }

static bool Math_sin(Thread *self, const Slot *x, Slot *result) { return leaf_returns(result, slot_double(sin(x->d))); }
static bool Math_cos(Thread *self, const Slot *x, Slot *result) { return leaf_returns(result, slot_double(cos(x->d))); }
static bool Math_tan(Thread *self, const Slot *x, Slot *result) { return leaf_returns(result, slot_double(tan(x->d))); }
static bool Math_exp(Thread *self, const Slot *x, Slot *result) { return leaf_returns(result, slot_double(exp(x->d))); }
static bool Math_log(Thread *self, const Slot *x, Slot *result) { return leaf_returns(result, slot_double(log(x->d))); }
static bool Math_floor(Thread *self, const Slot *x, Slot *result) {
    return leaf_returns(result, slot_double(floor(x->d)));
}
static bool Math_ceil(Thread *self, const Slot *x, Slot *result) {
    return leaf_returns(result, slot_double(ceil(x->d)));
}
static bool Math_rint(Thread *self, const Slot *x, Slot *result) {
    return leaf_returns(result, slot_double(rint(x->d)));
}

static bool Math_fma(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_double(fma(arguments[0].d, arguments[1].d, arguments[2].d)));
}

/* C's log10 may be wrong by more than the one unit in the last place that Java allows. The wider one is not. */
static bool Math_log10(Thread *self, const Slot *x, Slot *result) {
    return leaf_returns(result, slot_double((double)log10l(x->d)));
}

/* C raises 1 to any power, and -1 to an infinite one, and gets 1. Java gets NaN. And a whole power that is
 * one bit too long for a double, such as 10 to the 23rd, lies midway between two: only the wider powl sees the tie. */
static bool Math_pow(Thread *self, const Slot *arguments, Slot *result) {
    double base = arguments[0].d, exponent = arguments[1].d;
    double power = fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
    if (fabs(power) > 0x1p53 && base == rint(base) && exponent == rint(exponent))
        power = (double)powl(base, exponent);
    return leaf_returns(result, slot_double(power));
}

/* The small values come from the class's cache, which starts at -128 and exists once a real call has made it. */
INLINE bool box(Thread *self, KnownField *cache_field, KnownField *value_field, int64_t value, char kind,
                Slot *result) {
    Array *cache = (Array *)field_get(NULL, cache_field).ref;
    if (cache == NULL || known_field(cache_field)->class->state != CLASS_INITIALIZED)
        return false;
    if ((uint64_t)(value + 128) < (uint64_t)cache->length)
        return leaf_returns(result, slot_ref(array_references(cache)[value + 128]));
    const Field *field = known_field(value_field);
    Object *object = heap_try_allocate(self, field->class, field->class->instance_size);
    if (object == NULL)
        return false;
    value_store(object_at(object, field->offset), kind, slot_long(value));
    return leaf_returns(result, slot_ref(object));
}

static bool Integer_valueOf(Thread *self, const Slot *arguments, Slot *result) {
    static KnownField cache = {.class = "java/lang/Integer$IntegerCache", .name = "cache"};
    static KnownField value = {.class = "java/lang/Integer", .name = "value"};
    return box(self, &cache, &value, arguments[0].i, 'I', result);
}

static bool Long_valueOf(Thread *self, const Slot *arguments, Slot *result) {
    static KnownField cache = {.class = "java/lang/Long$LongCache", .name = "cache"};
    static KnownField value = {.class = "java/lang/Long", .name = "value"};
    return box(self, &cache, &value, arguments[0].j, 'J', result);
}

/* Adds factor * in[0..length) to the `length` digits of `out`, most significant first, and returns the carry. */
static uint32_t multiply_add(uint32_t *out, const uint32_t *in, int32_t length, uint32_t factor) {
    uint64_t carry = 0;
    while (length-- > 0) {
        carry += (uint64_t)in[length] * factor + out[length];
        out[length] = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

/* (out, in, offset from the end of out, length, factor) */
static bool BigInteger_implMulAdd(Thread *self, const Slot *arguments, Slot *result) {
    Array *out = (Array *)arguments[0].ref, *in = (Array *)arguments[1].ref;
    int32_t length = arguments[3].i;
    int64_t start = (int64_t)out->length - arguments[2].i - length;
    if (!array_has_range(out, start, length) || !array_has_range(in, 0, length))
        return false;
    uint32_t carry =
        multiply_add((uint32_t *)out->elements + start, (uint32_t *)in->elements, length, (uint32_t)arguments[4].i);
    return leaf_returns(result, slot_int((int32_t)carry));
}

/* (x, its length, y, its length, room for the product or null) */
static bool BigInteger_implMultiplyToLen(Thread *self, const Slot *arguments, Slot *result) {
    Array *x = (Array *)arguments[0].ref, *y = (Array *)arguments[2].ref, *product = (Array *)arguments[4].ref;
    int32_t x_length = arguments[1].i, y_length = arguments[3].i;
    if (!array_has_range(x, 0, x_length) || !array_has_range(y, 0, y_length) || x_length == 0)
        return false;
    if (!array_has_range(product, 0, (int64_t)x_length + y_length))
        product = heap_try_allocate_array(self, x->object.class, x_length + y_length);
    if (product == NULL || product == x || product == y)
        return false;
    uint32_t *digits = (uint32_t *)product->elements;
    for (int32_t index = 0; index < y_length; index++)
        digits[x_length + index] = 0;
    for (int32_t index = x_length - 1; index >= 0; index--)
        digits[index] =
            multiply_add(digits + index + 1, (uint32_t *)y->elements, y_length, ((uint32_t *)x->elements)[index]);
    return leaf_returns(result, slot_ref(product));
}

const IntrinsicRow number_intrinsics[] = {
    {"java/lang/Math", "sqrt", "(D)D", {.forms = {op_sqrt, op_sqrt_last}}},
    {NULL, "abs", "(D)D", {.forms = {op_abs_double}}},
    {NULL, "abs", "(I)I", {.forms = {op_abs_int}}},
    {NULL, "min", "(II)I", {.forms = {op_min_int}}},
    {NULL, "max", "(II)I", {.forms = {op_max_int}}},
    {NULL, "min", "(JJ)J", {.forms = {op_min_long}}},
    {NULL, "max", "(JJ)J", {.forms = {op_max_long}}},
    {NULL, "multiplyHigh", "(JJ)J", {.forms = {op_multiply_high}}},
    {NULL, "floor", "(D)D", {.leaf = Math_floor}},
    {NULL, "ceil", "(D)D", {.leaf = Math_ceil}},
    {NULL, "rint", "(D)D", {.leaf = Math_rint}},
    {NULL, "fma", "(DDD)D", {.leaf = Math_fma}},
    {NULL, "sin", "(D)D", {.leaf = Math_sin, .replaces_body = true}},
    {NULL, "cos", "(D)D", {.leaf = Math_cos, .replaces_body = true}},
    {NULL, "tan", "(D)D", {.leaf = Math_tan, .replaces_body = true}},
    {NULL, "exp", "(D)D", {.leaf = Math_exp, .replaces_body = true}},
    {NULL, "log", "(D)D", {.leaf = Math_log, .replaces_body = true}},
    {NULL, "log10", "(D)D", {.leaf = Math_log10, .replaces_body = true}},
    {NULL, "pow", "(DD)D", {.leaf = Math_pow, .replaces_body = true}},
    {"java/lang/StrictMath", "sqrt", "(D)D", {.forms = {op_sqrt, op_sqrt_last}}},
    {"java/lang/Float", "floatToRawIntBits", "(F)I", {.forms = {op_same_bits}}},
    {NULL, "intBitsToFloat", "(I)F", {.forms = {op_same_bits}}},
    {"java/lang/Double", "doubleToRawLongBits", "(D)J", {.forms = {op_same_bits}}},
    {NULL, "longBitsToDouble", "(J)D", {.forms = {op_same_bits}}},
    {"java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", {.leaf = Integer_valueOf}},
    {NULL, "numberOfLeadingZeros", "(I)I", {.forms = {op_leading_zeros_int}}},
    {NULL, "numberOfTrailingZeros", "(I)I", {.forms = {op_trailing_zeros_int}}},
    {NULL, "bitCount", "(I)I", {.forms = {op_bit_count_int}}},
    {NULL, "reverseBytes", "(I)I", {.forms = {op_reverse_bytes_int}}},
    {"java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", {.leaf = Long_valueOf}},
    {NULL, "numberOfLeadingZeros", "(J)I", {.forms = {op_leading_zeros_long}}},
    {NULL, "numberOfTrailingZeros", "(J)I", {.forms = {op_trailing_zeros_long}}},
    {NULL, "bitCount", "(J)I", {.forms = {op_bit_count_long}}},
    {NULL, "reverseBytes", "(J)J", {.forms = {op_reverse_bytes_long}}},
    {"java/math/BigInteger", "implMulAdd", "([I[IIII)I", {.leaf = BigInteger_implMulAdd}},
    {NULL, "implMultiplyToLen", "([II[II[I)[I", {.leaf = BigInteger_implMultiplyToLen}},
    {0},
};
