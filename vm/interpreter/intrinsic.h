/* vm/interpreter/intrinsic.h: library methods that a call site runs without a frame. runtime-lib/intrinsics/ says
 * which.
 *  1. An intrinsic has the effect of the method's own code, which remains for --plain and for reflection.
 *  2. It never throws, blocks or reaches a safepoint. When it meets a case that would, it declines before changing
 *     anything, and the site makes the real call, so exceptions and stack traces are always the library's. */
#pragma once

#include "vm/library.h"

/* Returns false to decline. `arguments` has one Slot each, the receiver first, which is not null. */
typedef bool (*LeafFunction)(Thread *self, const Slot *arguments, Slot *result);

struct Intrinsic {
    const char *class_name, *name, *descriptor;
    uint16_t opcode; /* An instruction that does the whole job on the site's operands, or zero to call `leaf`. */
    LeafFunction leaf;
};
