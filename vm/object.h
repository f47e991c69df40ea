/* vm/object.h: how Java values and objects lie in memory.
 *  1. An object is a header, then its fields or elements at their real widths. It is 8-aligned and starts zeroed.
 *  2. A reference is the object's address. Objects move, so see vm/handle.h before keeping one in C.
 *  3. The collector needs no write barrier: storing a reference is a plain store. */
#pragma once

#include "threads/lock_word.h"
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Class Class;
typedef struct Code Code;
typedef struct Field Field;
typedef struct Instruction Instruction;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct Thread Thread;

typedef struct Object {
    LockWord lock;         /* First, so that threads/ can treat an object's address as its lock word's. */
    _Atomic uint32_t hash; /* Zero until first asked for. */
    Class *class;
} Object;

typedef struct Array {
    Object object;
    int32_t length;
    _Alignas(8) uint8_t elements[];
} Array;

/* One local variable, operand, argument or result. A long or double takes one Slot as an argument or result.
 * Boolean, byte, char and short are held widened in `i`. Make slots with the functions below, which write all 64 bits:
 * a processor cannot forward a narrow store to a wide load, and slots are copied whole. */
typedef union Slot {
    int64_t j;
    int32_t i;
    float f;
    double d;
    Object *ref;
    Code *code;            /* Frame headers only. */
    const Instruction *ip; /* Frame headers only. */
} Slot;

static inline Slot slot_int(int32_t value) { return (Slot){.j = (uint32_t)value}; }
static inline Slot slot_long(int64_t value) { return (Slot){.j = value}; }
static inline Slot slot_float(float value) { return slot_int((Slot){.f = value}.i); }
static inline Slot slot_double(double value) { return (Slot){.d = value}; }
static inline Slot slot_ref(const void *object) { return (Slot){.ref = (Object *)object}; }

/* A kind is the first letter of a descriptor, with 'L' for arrays too: Z B C S I J F D L, or V for no value. */
static inline size_t kind_size(char kind) {
    switch (kind) {
    case 'Z':
    case 'B': return 1;
    case 'C':
    case 'S': return 2;
    case 'I':
    case 'F': return 4;
    default: return 8;
    }
}

__attribute__((always_inline)) static inline Slot value_load_ordered(const void *address, char kind, int order) {
    switch (kind) {
    case 'Z':
    case 'B': return slot_int(__atomic_load_n((const int8_t *)address, order));
    case 'C': return slot_int(__atomic_load_n((const uint16_t *)address, order));
    case 'S': return slot_int(__atomic_load_n((const int16_t *)address, order));
    case 'I':
    case 'F': return slot_int(__atomic_load_n((const int32_t *)address, order));
    default: return slot_long(__atomic_load_n((const int64_t *)address, order));
    }
}

/* Java lets a plain access race with a write and promises no order. A plain C access may not race: hence relaxed. */
__attribute__((always_inline)) static inline Slot value_load(const void *address, char kind) {
    return value_load_ordered(address, kind, __ATOMIC_RELAXED);
}

__attribute__((always_inline)) static inline void value_store(void *address, char kind, Slot value) {
    switch (kind) {
    case 'Z': __atomic_store_n((int8_t *)address, (int8_t)(value.i & 1), __ATOMIC_RELAXED); break;
    case 'B': __atomic_store_n((int8_t *)address, (int8_t)value.i, __ATOMIC_RELAXED); break;
    case 'C':
    case 'S': __atomic_store_n((int16_t *)address, (int16_t)value.i, __ATOMIC_RELAXED); break;
    case 'I':
    case 'F': __atomic_store_n((int32_t *)address, value.i, __ATOMIC_RELAXED); break;
    /* Release, so that a thread which finds an object through a race still sees its header and its final fields. */
    default: __atomic_store_n((int64_t *)address, value.j, __ATOMIC_RELEASE); break;
    }
}

/* Straight into a floating-point register, which compilers will not do for an atomic load. */
__attribute__((always_inline)) static inline double value_load_double(const void *address) {
    return *(const volatile double *)address;
}

/* Acquiring would not do: the load could pass an earlier getAndSet, which has no fence after it as a store has. */
__attribute__((always_inline)) static inline Slot value_load_volatile(const void *address, char kind) {
    return value_load_ordered(address, kind, __ATOMIC_SEQ_CST);
}

__attribute__((always_inline)) static inline void value_store_volatile(void *address, char kind, Slot value) {
    atomic_thread_fence(memory_order_release);
    value_store(address, kind, value);
    atomic_thread_fence(memory_order_seq_cst);
}

static inline void *object_at(const void *object, size_t offset) { return (uint8_t *)object + offset; }
static inline Object **array_references(const Array *array) { return (Object **)array->elements; }

/* Unsafe names memory by an object and an offset. Static fields lie outside the heap: their offset is their address
 * plus this tag, and their object, the class's mirror, only keeps them alive. */
static const int64_t STATIC_OFFSET_TAG = INT64_C(1) << 62;

static inline void *unsafe_address(const Object *base, int64_t offset) {
    return (void *)(offset >= STATIC_OFFSET_TAG ? (uintptr_t)(offset - STATIC_OFFSET_TAG) : (uintptr_t)base + offset);
}
