/* threads/block.h: the one blocking primitive. Each thread has a one-place mailbox. A post is kept until the thread
 * takes it, so a waker that changes a condition and then posts is never missed. An old post ends a block early, so
 * every caller tests its condition in a loop. The post is not the park permit. Most code wants wait.h instead. */
#pragma once

#include "threads/clock.h"
#include <stdatomic.h>

typedef struct NativeThread NativeThread;

typedef struct {
    _Atomic uint32_t state;
    uint32_t failed_spins; /* In a row. The more, the shorter the next spin. */
} Mailbox;

enum { MAILBOX_FIRST_FAILED_SPINS = 4 }; /* A new thread has yet to earn a long spin. */

/* Call in a safe region, unless `self` is stopping the world. Returns after a post, at the deadline, or early for no
 * reason. */
void block_until(NativeThread *self, Deadline deadline);
/* Posts. Never blocks; any pthread may call it, also under a leaf lock. */
void block_wake(NativeThread *thread);
