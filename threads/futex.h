/* threads/futex.h: how a pthread spins and sleeps on Linux. Only the blocking primitive, leaf locks, a thread that
 * is being started, the signal thread and the seeded scheduler sleep here. */
#pragma once

#include "threads/clock.h"
#include <stdatomic.h>
#include <stddef.h>

/* Sleeps if `*word` is `expected`, until a wake or the (real) deadline. May return early, as after a signal. */
void futex_wait(_Atomic uint32_t *word, uint32_t expected, Deadline deadline);
/* Wakes one sleeper. It does not touch `*word`, which may have been freed by now. */
void futex_wake(_Atomic uint32_t *word);
/* Call with each number of threads that the process reaches, so that a wake does not slow down as sleepers add up. */
void futex_expect_threads(size_t count);

bool spinning_can_help(void); /* Whether another thread can run while this one spins. */
void spin_pause(int times);   /* Each takes some tens of nanoseconds. */

bool kernel_thread_is_asleep(int kernel_id); /* In a system call that waits for the outside world. */
