/* vm/fibers/counts.h: the figures of bobbin.Fiber.counts() and --stats. They cover both kinds of fiber. */
#pragma once

#include "vm/thread.h"

typedef struct {
    uint64_t live, runnable, parked; /* Now. Parked is any kind of waiting. */
    uint64_t switches;               /* Mounts so far. */
    uint64_t steals;                 /* Those on another carrier than the fiber's previous one. */
} FiberCounts;

FiberCounts fiber_counts(Thread *self); /* Stops the world for a moment, unless there has been no fiber. */
