/* threads/interrupt.h: interrupts, and the two waits that need nothing but a thread: sleep and park.
 * The flag belongs to the layer above (ThreadHooks.interrupted). An interrupter sets it and then posts to the thread's
 * mailbox; a waiter tests it and then blocks. A post is kept, so no interrupt is lost. Call all of it in guest mode. */
#pragma once

#include "threads/thread.h"

/* Call after setting the flag. Ends an interruptible wait and leaves a park permit. Never blocks. */
void thread_interrupt(NativeThread *target);

/* WAIT_TIMED_OUT, or WAIT_INTERRUPTED with the flag cleared. Leaves the permit alone. */
WaitResult thread_sleep(NativeThread *self, Deadline deadline);

/* Returns with the permit taken, at the deadline, or while the flag is set, which it leaves set. */
void thread_park(NativeThread *self, Deadline deadline);
void thread_unpark(NativeThread *target); /* There is one permit at most. Never blocks. */

bool thread_take_interrupt(NativeThread *self); /* Clears the flag and tells whether it was set. */
