/* vm/translator/translator.h: turns a method's bytecode into register form (interpreter/instruction.h), at its first
 * call. It resolves no name and loads no class, and reaches a safepoint only to throw.
 *
 *     iload_1; iload_2; iadd; istore_3      op_iadd  3 <- 1, 2
 *
 * With --plain each bytecode becomes one instruction, and every operand goes through the operand stack. */
#pragma once

#include "vm/classes/class.h"

Code *method_translate(Thread *self, Method *method);

static inline Code *method_code(Thread *self, Method *method) {
    Code *code = atomic_load_explicit(&method->code, memory_order_acquire);
    return code != NULL ? code : method_translate(self, method);
}
