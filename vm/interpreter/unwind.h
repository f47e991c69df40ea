/* vm/interpreter/unwind.h: finding the handler for an exception (JVMS 2.10). */
#pragma once

#include "vm/thread.h"

/* Pops frames until one catches self->exception, and moves the saved state to its handler. At an entry frame the
 * exception stays pending, and the saved state leads back to C. */
void unwind(Thread *self);
