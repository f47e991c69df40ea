/* native/call.h: calls a C function whose type is known only at run time.
 * If the parameters are few, and they and the result are integers or pointers, each travels as one machine word
 * whatever its type, so a plain call does. libffi makes the other calls. */
#pragma once

#include "classfile/arena.h"
#include "vm/object.h"

typedef struct NativeSignature NativeSignature;

/* `kinds` has a letter for each parameter, as kind_size takes them. 'L' stands for any pointer. */
const NativeSignature *native_signature_new(Arena *arena, const char *kinds, char result_kind);

/* Makes no change of mode, and passes a reference as the pointer that it is. */
Slot native_call(void *function, const NativeSignature *signature, const Slot *arguments);

bool native_takes_words(const char *kinds, char result_kind); /* Integers and pointers only. */

/* A value from C, whose bits beyond its type's width are undefined, as Java holds it. */
static inline Slot native_value(Slot raw, char kind) {
    switch (kind) {
    case 'Z': return slot_int((uint8_t)raw.i != 0);
    case 'B': return slot_int((int8_t)raw.i);
    case 'C': return slot_int((uint16_t)raw.i);
    case 'S': return slot_int((int16_t)raw.i);
    case 'I':
    case 'F': return slot_int(raw.i);
    case 'V': return slot_int(0);
    default: return raw;
    }
}

/* The kind of the type that a descriptor starts with. */
static inline char native_kind(const char *type) { return *type == '[' ? 'L' : *type; }
