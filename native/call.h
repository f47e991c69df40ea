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
