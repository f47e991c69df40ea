/* vm/translator/listing.h: register form as text, for --disassemble. */
#pragma once

#include "classfile/buffer.h"
#include "vm/interpreter/instruction.h"

/* The method's bytecode, with the instructions that each became beside it: "op_iadd_constant  v3 <- v1, 7".
 * Local variables are v0, v1..., and the operand stack s0, s1... */
void listing_method(Buffer *text, const Code *code);
