#include "threads/clock.h"
#include "threads/seeded/schedule.h"

bool clock_is_virtual;

int64_t clock_read_real(clockid_t clock) {
    struct timespec time;
    return clock_gettime(clock, &time) == 0 ? (int64_t)time.tv_sec * NANOS_PER_SECOND + time.tv_nsec : -1;
}

int64_t clock_now(void) { return clock_is_virtual ? schedule_now() : clock_read_real(CLOCK_MONOTONIC); }

int64_t clock_wall(void) {
    static const int64_t VIRTUAL_OFFSET = 1500000000LL * NANOS_PER_SECOND; /* Any constant would do. */
    return clock_is_virtual ? schedule_now() + VIRTUAL_OFFSET : clock_read_real(CLOCK_REALTIME);
}

static int64_t millis_to_nanos(int64_t millis) {
    if (millis <= 0)
        return 0;
    return millis > INT64_MAX / NANOS_PER_MILLI ? INT64_MAX : millis * NANOS_PER_MILLI;
}

Deadline deadline_after_nanos(int64_t nanos) {
    int64_t now = clock_now();
    if (nanos <= 0)
        return now;
    return nanos >= DEADLINE_NEVER - now ? DEADLINE_NEVER - 1 : now + nanos;
}

Deadline deadline_after_millis(int64_t millis) { return deadline_after_nanos(millis_to_nanos(millis)); }

Deadline deadline_at_wall_millis(int64_t millis) {
    return deadline_after_nanos(millis_to_nanos(millis) - clock_wall());
}
