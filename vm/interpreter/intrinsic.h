/* vm/interpreter/intrinsic.h: library methods that a call site runs without a frame. runtime-lib/intrinsics/ says
 * which.
 *  1. An intrinsic has the effect of the method's own code, which remains for --plain and for reflection.
 *  2. It never throws, blocks or reaches a safepoint. When it meets a case that would, it declines before changing
 *     anything, and the site makes the real call, so exceptions and stack traces are always the library's. */
#pragma once

#include "vm/interpreter/instruction.h"

/* Returns false to decline. `arguments` has one Slot each, the receiver first, which is not null. */
typedef bool (*LeafFunction)(Thread *self, const Slot *arguments, Slot *result);

/* Either a function or handlers; neither, for a method that is not an intrinsic. */
typedef struct Intrinsic {
    LeafFunction leaf;
    Forms forms;  /* They work on the site's operands, and decline by passing to op_invoke_once. */
    Slot operand; /* For the handlers. */
    /* The leaf may round otherwise than the method's code, and never declines. So that every caller gets the same
     * answer, it also becomes the method's body. */
    bool replaces_body;
} Intrinsic;
