/* runtime-lib/intrinsics/strings.c: String's accessors, and the loops beneath its methods. A string's `coder` is 0 for
 * one byte to a character and 1 for two. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "vm/classes/known.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

static uint32_t value_offset, coder_offset;

void string_intrinsics_start(void) {
    static KnownField value = {.class = "java/lang/String", .name = "value"};
    static KnownField coder = {.class = "java/lang/String", .name = "coder"};
    value_offset = known_field(&value)->offset;
    coder_offset = known_field(&coder)->offset;
}

INLINE Array *bytes_of(const Object *string) { return *(Array **)object_at(string, value_offset); }
INLINE int coder_of(const Object *string) { return *(int8_t *)object_at(string, coder_offset); }
INLINE uint16_t *units_of(Array *array) { return (uint16_t *)array->elements; }

HANDLER(op_string_length) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return put_int(STATE, bytes_of(LEFT.ref)->length >> coder_of(LEFT.ref));
}

HANDLER(op_string_char_at) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Array *bytes = bytes_of(LEFT.ref);
    int coder = coder_of(LEFT.ref);
    uint32_t index = (uint32_t)RIGHT.i;
    if (rarely(index >= (uint32_t)bytes->length >> coder))
        return op_invoke_once(STATE);
    return put_int(STATE, rarely(coder) ? units_of(bytes)[index] : bytes->elements[index]);
}

/* The library checks the index first. */
HANDLER(op_utf16_get_char) { return put_int(STATE, units_of((Array *)LEFT.ref)[RIGHT.i]); }

HANDLER(op_utf16_put_char) {
    units_of((Array *)LEFT.ref)[RIGHT.i] = (uint16_t)THIRD.i;
    return next(STATE);
}

static bool same_bytes(const Array *one, const Array *other) {
    return one->length == other->length && memcmp(one->elements, other->elements, (size_t)one->length) == 0;
}

static bool String_equals(Thread *self, const Slot *arguments, Slot *result) {
    const Object *one = arguments[0].ref, *other = arguments[1].ref;
    bool comparable = other != NULL && other->class == one->class && coder_of(other) == coder_of(one);
    return leaf_returns(result, slot_int(one == other || (comparable && same_bytes(bytes_of(one), bytes_of(other)))));
}

static bool StringLatin1_equals(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_int(same_bytes((Array *)arguments[0].ref, (Array *)arguments[1].ref)));
}

static bool StringLatin1_hashCode(Thread *self, const Slot *arguments, Slot *result) {
    const Array *bytes = (Array *)arguments[0].ref;
    int32_t hash = 0;
    for (int32_t index = 0; index < bytes->length; index++)
        hash = 31 * hash + bytes->elements[index];
    return leaf_returns(result, slot_int(hash));
}

static bool StringLatin1_compareTo(Thread *self, const Slot *arguments, Slot *result) {
    const Array *one = (Array *)arguments[0].ref, *other = (Array *)arguments[1].ref;
    for (int32_t index = 0; index < one->length && index < other->length; index++)
        if (one->elements[index] != other->elements[index])
            return leaf_returns(result, slot_int(one->elements[index] - other->elements[index]));
    return leaf_returns(result, slot_int(one->length - other->length));
}

static bool returns_index(Slot *result, const Array *bytes, const void *found) {
    return leaf_returns(result, slot_int(found != NULL ? (int32_t)((const uint8_t *)found - bytes->elements) : -1));
}

/* (bytes, character, from, to) */
static bool StringLatin1_indexOfChar(Thread *self, const Slot *arguments, Slot *result) {
    const Array *bytes = (Array *)arguments[0].ref;
    int32_t from = arguments[2].i, count = arguments[3].i - from;
    return array_has_range(bytes, from, count) && (uint32_t)arguments[1].i <= UINT8_MAX &&
           returns_index(result, bytes, memchr(bytes->elements + from, arguments[1].i, (size_t)count));
}

/* (bytes, character, from), searching backwards. */
static bool StringLatin1_lastIndexOf(Thread *self, const Slot *arguments, Slot *result) {
    const Array *bytes = (Array *)arguments[0].ref;
    int32_t count = arguments[2].i < bytes->length ? arguments[2].i + 1 : bytes->length;
    return count >= 0 && (uint32_t)arguments[1].i <= UINT8_MAX &&
           returns_index(result, bytes, memrchr(bytes->elements, arguments[1].i, (size_t)count));
}

/* (bytes, their end, pattern, its length, from) */
static bool StringLatin1_indexOf(Thread *self, const Slot *arguments, Slot *result) {
    const Array *bytes = (Array *)arguments[0].ref, *pattern = (Array *)arguments[2].ref;
    int32_t from = arguments[4].i, count = arguments[1].i - from, length = arguments[3].i;
    return array_has_range(bytes, from, count) && array_has_range(pattern, 0, length) && length > 0 &&
           returns_index(result, bytes,
                         memmem(bytes->elements + from, (size_t)count, pattern->elements, (size_t)length));
}

/* (bytes, from, chars, to, count) */
static bool StringLatin1_inflate(Thread *self, const Slot *arguments, Slot *result) {
    Array *bytes = (Array *)arguments[0].ref, *chars = (Array *)arguments[2].ref;
    int32_t from = arguments[1].i, to = arguments[3].i, count = arguments[4].i;
    if (!array_has_range(bytes, from, count) || !array_has_range(chars, to, count))
        return false;
    for (int32_t index = 0; index < count; index++)
        units_of(chars)[to + index] = bytes->elements[from + index];
    return true;
}

/* (chars, from, bytes, to, count). Copies while the characters are at most `greatest`, and returns how many. */
static bool narrow(const Slot *arguments, uint16_t greatest, Slot *result) {
    Array *chars = (Array *)arguments[0].ref, *bytes = (Array *)arguments[2].ref;
    int32_t from = arguments[1].i, to = arguments[3].i, count = arguments[4].i, index = 0;
    if (!array_has_range(chars, from, count) || !array_has_range(bytes, to, count))
        return false;
    for (; index < count && units_of(chars)[from + index] <= greatest; index++)
        bytes->elements[to + index] = (uint8_t)units_of(chars)[from + index];
    return leaf_returns(result, slot_int(index));
}

static bool StringCoding_implEncodeAsciiArray(Thread *self, const Slot *arguments, Slot *result) {
    return narrow(arguments, INT8_MAX, result);
}

/* JDK versions differ in what a failure returns, so that is left to them. What was copied, they copy again. */
static bool StringUTF16_compress(Thread *self, const Slot *arguments, Slot *result) {
    return narrow(arguments, UINT8_MAX, result) && result->i == arguments[4].i;
}

/* (bytes, from, count) */
static bool StringCoding_countPositives(Thread *self, const Slot *arguments, Slot *result) {
    const Array *bytes = (Array *)arguments[0].ref;
    int32_t from = arguments[1].i, count = arguments[2].i, index = 0;
    if (!array_has_range(bytes, from, count))
        return false;
    while (index < count && bytes->elements[from + index] <= INT8_MAX)
        index++;
    return leaf_returns(result, slot_int(index));
}

static bool StringCoding_hasNegatives(Thread *self, const Slot *arguments, Slot *result) {
    return StringCoding_countPositives(self, arguments, result) &&
           leaf_returns(result, slot_int(result->i != arguments[2].i));
}

const IntrinsicRow string_intrinsics[] = {
    {"java/lang/String", "length", "()I", {.forms = {op_string_length}}},
    {NULL, "charAt", "(I)C", {.forms = {op_string_char_at}}},
    {NULL, "equals", "(Ljava/lang/Object;)Z", {.leaf = String_equals}},
    {"java/lang/StringLatin1", "equals", "([B[B)Z", {.leaf = StringLatin1_equals}},
    {NULL, "hashCode", "([B)I", {.leaf = StringLatin1_hashCode}},
    {NULL, "compareTo", "([B[B)I", {.leaf = StringLatin1_compareTo}},
    {NULL, "indexOfChar", "([BIII)I", {.leaf = StringLatin1_indexOfChar}},
    {NULL, "lastIndexOf", "([BII)I", {.leaf = StringLatin1_lastIndexOf}},
    {NULL, "indexOf", "([BI[BII)I", {.leaf = StringLatin1_indexOf}},
    {NULL, "inflate", "([BI[CII)V", {.leaf = StringLatin1_inflate}},
    {"java/lang/StringUTF16", "getChar", "([BI)C", {.forms = {op_utf16_get_char}}},
    {NULL, "putChar", "([BII)V", {.forms = {op_utf16_put_char}}},
    {NULL, "compress", "([CI[BII)I", {.leaf = StringUTF16_compress}},
    {"java/lang/StringCoding", "countPositives", "([BII)I", {.leaf = StringCoding_countPositives}},
    {NULL, "hasNegatives", "([BII)Z", {.leaf = StringCoding_hasNegatives}},
    {NULL, "implEncodeAsciiArray", "([CI[BII)I", {.leaf = StringCoding_implEncodeAsciiArray}},
    {0},
};
