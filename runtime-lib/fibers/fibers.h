/* runtime-lib/fibers/fibers.h: what the other natives need to know of virtual threads and bobbin.Fiber. */
#pragma once

#include "vm/fibers/fiber.h"

extern ContinuationKind jdk_continuation; /* jdk.internal.vm.Continuation */

/* The library takes the thread of a bobbin.Fiber for a platform thread, and calls the natives that would block its
 * carrier. Each of those asks here first. True means that a method of bobbin.FiberThread takes the native's place. */
bool fiber_parks_instead(Thread *self, Deadline deadline);
bool fiber_sleeps_instead(Thread *self, Deadline deadline);
bool fiber_yields_instead(Thread *self);
bool fiber_unparks_instead(Thread *self, Object *thread);
