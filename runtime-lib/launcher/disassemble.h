/* runtime-lib/launcher/disassemble.h: --disassemble, which shows a class in place of running it. */
#pragma once

#include "vm/classes/class.h"

/* Prints each method of a linked class on stdout, and ends the process. None of the class's code runs. */
__attribute__((noreturn)) void disassemble_and_exit(Thread *self, Class *class);
