/* jdk.internal.misc.Unsafe: reading and writing memory. Most calls never come here, since they are intrinsics.
 * So one function serves the plain and the volatile form of an access, and all the types of one width and register. */
#include "runtime-lib/natives.h"
#include "threads/trap.h"
#include "vm/exceptions.h"
#include <stdlib.h>
#include <string.h>

/* Throws if the last byte of the range is not there: another process may shorten a file that this one has mapped. */
static bool check_range(Thread *self, Object *base, int64_t offset, int64_t size) {
    if (base != NULL || !traps_on_access(unsafe_address(NULL, offset + size - 1)))
        return true;
    throw_new(self, "java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
    return false;
}

static Slot get(Thread *self, Object *base, int64_t offset, char kind) {
    return check_range(self, base, offset, 1) ? value_load_volatile(unsafe_address(base, offset), kind) : slot_long(0);
}

static void put(Thread *self, Object *base, int64_t offset, char kind, Slot value) {
    if (check_range(self, base, offset, 1))
        value_store_volatile(unsafe_address(base, offset), kind, value);
}

static int8_t Unsafe_getByte(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return (int8_t)get(self, base, offset, 'B').i;
}

static int16_t Unsafe_getShort(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return (int16_t)get(self, base, offset, 'S').i;
}

static int32_t Unsafe_getInt(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return get(self, base, offset, 'I').i;
}

static int64_t Unsafe_getLong(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return get(self, base, offset, 'J').j;
}

static float Unsafe_getFloat(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return get(self, base, offset, 'F').f;
}

static double Unsafe_getDouble(Thread *self, Object *unsafe, Object *base, int64_t offset) {
    return get(self, base, offset, 'D').d;
}

static void Unsafe_putByte(Thread *self, Object *unsafe, Object *base, int64_t offset, int8_t value) {
    put(self, base, offset, 'B', slot_int(value));
}

static void Unsafe_putShort(Thread *self, Object *unsafe, Object *base, int64_t offset, int16_t value) {
    put(self, base, offset, 'S', slot_int(value));
}

static void Unsafe_putInt(Thread *self, Object *unsafe, Object *base, int64_t offset, int32_t value) {
    put(self, base, offset, 'I', slot_int(value));
}

static void Unsafe_putLong(Thread *self, Object *unsafe, Object *base, int64_t offset, int64_t value) {
    put(self, base, offset, 'J', slot_long(value));
}

static void Unsafe_putFloat(Thread *self, Object *unsafe, Object *base, int64_t offset, float value) {
    put(self, base, offset, 'F', slot_float(value));
}

static void Unsafe_putDouble(Thread *self, Object *unsafe, Object *base, int64_t offset, double value) {
    put(self, base, offset, 'D', slot_double(value));
}

NATIVES(Unsafe_access_natives, "jdk/internal/misc/Unsafe", {"getBoolean", NULL, Unsafe_getByte},
        {"getBooleanVolatile", NULL, Unsafe_getByte}, {"getByte", NULL, Unsafe_getByte},
        {"getByteVolatile", NULL, Unsafe_getByte}, {"getShort", NULL, Unsafe_getShort},
        {"getShortVolatile", NULL, Unsafe_getShort}, {"getChar", NULL, Unsafe_getShort},
        {"getCharVolatile", NULL, Unsafe_getShort}, {"getInt", NULL, Unsafe_getInt},
        {"getIntVolatile", NULL, Unsafe_getInt}, {"getLong", NULL, Unsafe_getLong},
        {"getLongVolatile", NULL, Unsafe_getLong}, {"getFloat", NULL, Unsafe_getFloat},
        {"getFloatVolatile", NULL, Unsafe_getFloat}, {"getDouble", NULL, Unsafe_getDouble},
        {"getDoubleVolatile", NULL, Unsafe_getDouble}, {"getReference", NULL, Unsafe_getLong},
        {"getReferenceVolatile", NULL, Unsafe_getLong}, {"putBoolean", NULL, Unsafe_putByte},
        {"putBooleanVolatile", NULL, Unsafe_putByte}, {"putByte", NULL, Unsafe_putByte},
        {"putByteVolatile", NULL, Unsafe_putByte}, {"putShort", NULL, Unsafe_putShort},
        {"putShortVolatile", NULL, Unsafe_putShort}, {"putChar", NULL, Unsafe_putShort},
        {"putCharVolatile", NULL, Unsafe_putShort}, {"putInt", NULL, Unsafe_putInt},
        {"putIntVolatile", NULL, Unsafe_putInt}, {"putLong", NULL, Unsafe_putLong},
        {"putLongVolatile", NULL, Unsafe_putLong}, {"putFloat", NULL, Unsafe_putFloat},
        {"putFloatVolatile", NULL, Unsafe_putFloat}, {"putDouble", NULL, Unsafe_putDouble},
        {"putDoubleVolatile", NULL, Unsafe_putDouble}, {"putReference", NULL, Unsafe_putLong},
        {"putReferenceVolatile", NULL, Unsafe_putLong});

static int32_t Unsafe_compareAndExchangeInt(Thread *self, Object *unsafe, Object *base, int64_t offset,
                                            int32_t expected, int32_t value) {
    atomic_compare_exchange_strong((_Atomic int32_t *)unsafe_address(base, offset), &expected, value);
    return expected;
}

static bool Unsafe_compareAndSetInt(Thread *self, Object *unsafe, Object *base, int64_t offset, int32_t expected,
                                    int32_t value) {
    return Unsafe_compareAndExchangeInt(self, unsafe, base, offset, expected, value) == expected;
}

static int64_t Unsafe_compareAndExchangeLong(Thread *self, Object *unsafe, Object *base, int64_t offset,
                                             int64_t expected, int64_t value) {
    atomic_compare_exchange_strong((_Atomic int64_t *)unsafe_address(base, offset), &expected, value);
    return expected;
}

static bool Unsafe_compareAndSetLong(Thread *self, Object *unsafe, Object *base, int64_t offset, int64_t expected,
                                     int64_t value) {
    return Unsafe_compareAndExchangeLong(self, unsafe, base, offset, expected, value) == expected;
}

static void Unsafe_fullFence(Thread *self, Object *unsafe) { atomic_thread_fence(memory_order_seq_cst); }

NATIVES(Unsafe_atomic_natives, "jdk/internal/misc/Unsafe",
        {"compareAndExchangeInt", NULL, Unsafe_compareAndExchangeInt},
        {"compareAndExchangeLong", NULL, Unsafe_compareAndExchangeLong},
        {"compareAndExchangeReference", NULL, Unsafe_compareAndExchangeLong},
        {"compareAndSetInt", NULL, Unsafe_compareAndSetInt}, {"compareAndSetLong", NULL, Unsafe_compareAndSetLong},
        {"compareAndSetReference", NULL, Unsafe_compareAndSetLong}, {"fullFence", NULL, Unsafe_fullFence},
        {"loadFence", NULL, Unsafe_fullFence}, {"storeFence", NULL, Unsafe_fullFence});

/* Java checks the sizes that these are given, and throws OutOfMemoryError for an address of zero. */

static int64_t Unsafe_allocateMemory0(Thread *self, Object *unsafe, int64_t size) { return (intptr_t)malloc(size); }

static int64_t Unsafe_reallocateMemory0(Thread *self, Object *unsafe, int64_t address, int64_t size) {
    return (intptr_t)realloc(unsafe_address(NULL, address), size);
}

static void Unsafe_freeMemory0(Thread *self, Object *unsafe, int64_t address) { free(unsafe_address(NULL, address)); }

static void Unsafe_setMemory0(Thread *self, Object *unsafe, Object *base, int64_t offset, int64_t size, int8_t value) {
    if (check_range(self, base, offset, size))
        memset(unsafe_address(base, offset), value, size);
}

static void Unsafe_copyMemory0(Thread *self, Object *unsafe, Object *source, int64_t from, Object *destination,
                               int64_t to, int64_t size) {
    if (check_range(self, source, from, size) && check_range(self, destination, to, size))
        memmove(unsafe_address(destination, to), unsafe_address(source, from), size);
}

static void Unsafe_copySwapMemory0(Thread *self, Object *unsafe, Object *source, int64_t from, Object *destination,
                                   int64_t to, int64_t size, int64_t element_size) {
    Unsafe_copyMemory0(self, unsafe, source, from, destination, to, size);
    if (self->exception != NULL)
        return;
    uint8_t *start = unsafe_address(destination, to);
    for (uint8_t *element = start; element < start + size; element += element_size) {
        for (uint8_t *low = element, *high = element + element_size - 1; low < high; low++, high--) {
            uint8_t byte = *low;
            *low = *high;
            *high = byte;
        }
    }
}

NATIVES(Unsafe_block_natives, "jdk/internal/misc/Unsafe", {"allocateMemory0", NULL, Unsafe_allocateMemory0},
        {"reallocateMemory0", NULL, Unsafe_reallocateMemory0}, {"freeMemory0", NULL, Unsafe_freeMemory0},
        {"setMemory0", NULL, Unsafe_setMemory0}, {"copyMemory0", NULL, Unsafe_copyMemory0},
        {"copySwapMemory0", NULL, Unsafe_copySwapMemory0});
