/* vm/interpreter/superinstructions.h: one dispatch for a common sequence of instructions.
 * A superinstruction stands in for the first handler of its sequence, and is those handlers' bodies compiled into one
 * function. The instructions themselves are unchanged, so a jump into the middle, an exception or a collection needs
 * no special case. There are none with --plain, nor where there is no tail call to save. */
#pragma once

#include "vm/interpreter/instruction.h"

enum { LONGEST_SUPERINSTRUCTION = 4 };

/* The longest that starts at an instruction and covers no hook, or else its own handler. Call it under rewrite_lock. */
Handler superinstruction_at(const Code *code, uint32_t index);
