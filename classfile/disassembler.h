/* classfile/disassembler.h: bytecode as text, much as javap prints it. The code need not be valid. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/classfile.h"

/* Appends the instruction at `offset`, without its offset or a newline: "getfield demo/Point.x:I", "ifeq 17".
 * Returns the offset of the next instruction, or the code's length after one that cannot be decoded. */
uint32_t disassemble_bytecode(Buffer *out, const ClassFile *file, const MethodInfo *method, uint32_t offset);

void disassemble_constant(Buffer *out, const ClassFile *file, unsigned index);
