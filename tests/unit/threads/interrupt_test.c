#include "tests/unit/threads/harness.h"

static WaitResult result;

static void sleep_forever(NativeThread *self) { result = thread_sleep(self, deadline_after_millis(INT64_MAX)); }
static void park_forever(NativeThread *self) { thread_park(self, DEADLINE_NEVER); }

START_TEST(interrupt_ends_sleep_and_clears_the_flag) {
    NativeThread *sleeper = test_start(sleep_forever);
    test_await_wait(sleeper, WAIT_SLEEP);
    ck_assert_int_eq(thread_state(sleeper),
                     THREAD_ALIVE | THREAD_WAITING | THREAD_WAITING_WITH_TIMEOUT | THREAD_SLEEPING);
    test_interrupt(sleeper);
    test_join(sleeper);
    ck_assert_int_eq(result, WAIT_INTERRUPTED);
    ck_assert(!test_interrupt_flag(sleeper));
}

START_TEST(an_interrupt_that_races_with_the_start_of_a_sleep_is_not_lost) {
    for (int i = 0; i < 200; i++) {
        NativeThread *sleeper = test_start(sleep_forever);
        test_interrupt(sleeper);
        test_join(sleeper);
        ck_assert_int_eq(result, WAIT_INTERRUPTED);
    }
}

START_TEST(sleep_lasts_to_its_deadline_and_leaves_the_permit) {
    NativeThread *self = thread_current();
    thread_unpark(self);
    Deadline deadline = deadline_after_millis(2);
    ck_assert_int_eq(thread_sleep(self, deadline), WAIT_TIMED_OUT);
    ck_assert(deadline_passed(deadline));
    thread_park(self, DEADLINE_NEVER);
}

START_TEST(interrupt_ends_park_and_leaves_the_flag) {
    NativeThread *parker = test_start(park_forever);
    test_await_wait(parker, WAIT_PARK);
    ck_assert_int_eq(thread_state(parker), THREAD_ALIVE | THREAD_WAITING | THREAD_WAITING_INDEFINITELY | THREAD_PARKED);
    test_interrupt(parker);
    test_join(parker);
    ck_assert(test_interrupt_flag(parker));
}

START_TEST(park_returns_as_long_as_the_flag_is_set) {
    NativeThread *self = thread_current();
    test_interrupt(self);
    park_forever(self);
    park_forever(self);
    ck_assert(thread_state(self) & THREAD_INTERRUPTED);
}

START_TEST(permits_do_not_add_up) {
    NativeThread *self = thread_current();
    thread_unpark(self);
    thread_unpark(self);
    park_forever(self);
    Deadline deadline = deadline_after_millis(2);
    thread_park(self, deadline);
    ck_assert(deadline_passed(deadline));
}

enum { ROUNDS = 5000 };
static NativeThread *first;
static int ball; /* Plain: only the permits order the accesses. */

static void return_ball(NativeThread *self) {
    for (int i = 0; i < ROUNDS; i++) {
        park_forever(self);
        ball++;
        thread_unpark(first);
    }
}

START_TEST(no_unpark_is_lost) {
    first = thread_current();
    NativeThread *second = test_start(return_ball);
    for (int i = 0; i < ROUNDS; i++) {
        ball++;
        thread_unpark(second);
        park_forever(first);
    }
    ck_assert_int_eq(ball, 2 * ROUNDS);
}

START_TEST(deadlines_saturate) {
    ck_assert_int_eq(deadline_after_nanos(INT64_MAX), DEADLINE_NEVER - 1);
    ck_assert(!deadline_passed(deadline_at_wall_millis(INT64_MAX)));
    ck_assert(deadline_passed(deadline_at_wall_millis(INT64_MIN)));
    ck_assert(deadline_passed(deadline_after_millis(-1)));
}

int main(void) {
    const TTest *tests[] = {
        interrupt_ends_sleep_and_clears_the_flag,
        an_interrupt_that_races_with_the_start_of_a_sleep_is_not_lost,
        sleep_lasts_to_its_deadline_and_leaves_the_permit,
        interrupt_ends_park_and_leaves_the_flag,
        park_returns_as_long_as_the_flag_is_set,
        permits_do_not_add_up,
        no_unpark_is_lost,
        deadlines_saturate,
        NULL,
    };
    return test_main("interrupt", tests);
}
