/* runtime-lib/seeded/outputs.h: how often each distinct output came up. */
#pragma once

#include "classfile/buffer.h"

void outputs_add(Buffer output); /* Takes the buffer. */
void outputs_print(void);        /* On stdout, the commonest first. */
