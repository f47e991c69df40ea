/* threads/clock.h: the one clock. Under a seeded schedule it shows virtual time. Reading it never changes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef int64_t Deadline; /* A value of clock_now(). */

static const Deadline DEADLINE_NEVER = INT64_MAX;
enum { NANOS_PER_MILLI = 1000000, NANOS_PER_SECOND = 1000000000 };

extern bool clock_is_virtual; /* Constant once there is a second thread. */

int64_t clock_now(void);  /* Monotonic nanoseconds. */
int64_t clock_wall(void); /* Nanoseconds since 1970. */

int64_t clock_read_real(clockid_t clock); /* One of the kernel's, even under a seed. -1 if it does not exist. */

/* These saturate just below DEADLINE_NEVER, so that the longest timed wait is still a timed wait. */
Deadline deadline_after_nanos(int64_t nanos);
Deadline deadline_after_millis(int64_t millis);
Deadline deadline_at_wall_millis(int64_t millis);

static inline bool deadline_passed(Deadline deadline) { return deadline != DEADLINE_NEVER && clock_now() >= deadline; }
