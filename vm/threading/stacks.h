/* vm/threading/stacks.h: a thread's two stacks. Java frames lie on the guest stack, a mapping of its own. The C stack
 * grows only when C calls Java or Java calls native code. A page of either costs nothing until it is touched. */
#pragma once

#include "vm/thread.h"

/* Maps the guest stack and chooses native.stack_size. `requested` is Thread's stackSize: a hint in bytes, or zero for
 * -Xss. False, with errno, if there is no room. */
bool stacks_create(Thread *thread, int64_t requested);
void stacks_destroy(Thread *thread);

/* These set c_stack_limit, on a pthread that the VM has just started and on any other. */
void stacks_limit_started(Thread *self);
void stacks_limit_attached(Thread *self);
