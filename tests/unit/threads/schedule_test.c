#include "tests/unit/threads/harness.h"
#include "threads/seeded/schedule.h"
#include "threads/signals.h"
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static uint64_t seed;
static void (*program)(NativeThread *self);
static char output[TEST_OUTPUT_SIZE];

static void report_failure(NativeThread *self, ScheduleFailure failure) {
    safepoint_stop_world(self); /* As a thread dump does. */
    test_say(failure == SCHEDULE_ALL_BLOCKED ? "all blocked" : "step limit");
    _exit(0);
}

static void start_program(NativeThread *self) {
    schedule_start(self, &(ScheduleOptions){.seed = seed, .step_limit = 3000000, .failed = report_failure});
    program(self);
}

static const char *run(void (*body)(NativeThread *self), uint64_t with_seed) {
    program = body;
    seed = with_seed;
    ck_assert_int_eq(test_in_child(start_program, output), 0);
    return output;
}

static int count_seeds(void (*body)(NativeThread *self), int seeds, const char *outcome) {
    int count = 0;
    for (int i = 1; i <= seeds; i++)
        count += strcmp(run(body, i), outcome) == 0;
    return count;
}

static LockWord words[2], *roots[2] = {&words[0], &words[1]};
static int counter; /* Plain: one thread runs at a time. */

static void touch_shared(NativeThread *self) { schedule_step(self, (Step){.kind = STEP_SHARED}); }

static void increment(NativeThread *self) {
    for (int i = 0; i < 5; i++) {
        touch_shared(self);
        int value = counter;
        touch_shared(self);
        counter = value + 1;
    }
}

static void enter(NativeThread *self, int which) {
    touch_shared(self);
    lock_enter(self, &roots[which], NULL);
}

static void increment_under_lock(NativeThread *self) {
    enter(self, 0);
    increment(self);
    lock_exit(self, roots[0]);
}

static void count_with(void (*body)(NativeThread *self)) {
    test_run_together(3, body);
    test_say(counter == 15 ? "right" : "lost");
}

static void race(NativeThread *self) { count_with(increment); }
static void mended_race(NativeThread *self) { count_with(increment_under_lock); }

START_TEST(some_seed_finds_a_lost_update_and_none_breaks_its_mended_twin) {
    int lost = count_seeds(race, 40, "lost");
    ck_assert(lost > 0 && lost < 40);
    ck_assert_int_eq(count_seeds(mended_race, 40, "right"), 40);
}

static void chatter(NativeThread *self) {
    for (int i = 0; i < 20; i++) {
        enter(self, 0);
        test_say(self->name);
        lock_notify(self, roots[0], false);
        lock_wait(self, &roots[0], deadline_after_nanos((int64_t)1000 * i));
        lock_exit(self, roots[0]);
        if (i % 7 == 0) {
            safepoint_stop_world(self);
            safepoint_resume_world(self);
        }
    }
}

static void converse(NativeThread *self) {
    test_run_together(4, chatter);
    ScheduleSwitch history[SCHEDULE_HISTORY_SIZE];
    size_t count = schedule_history(history);
    for (size_t i = 0; i < count; i++)
        dprintf(STDOUT_FILENO, " %s>%s@%d", history[i].from, history[i].to, (int)history[i].step);
    dprintf(STDOUT_FILENO, " %lld", (long long)clock_wall());
}

START_TEST(a_seed_always_gives_the_same_run) {
    char first[TEST_OUTPUT_SIZE] = "";
    for (int i = 1; i <= 8; i++) {
        ck_assert_str_ne(run(converse, i), first);
        memcpy(first, output, sizeof first);
        for (int again = 0; again < 3; again++)
            ck_assert_str_eq(run(converse, i), first);
    }
}

static void lock_both(NativeThread *self) {
    enter(self, test_index(self));
    enter(self, 1 - test_index(self));
    lock_exit(self, roots[0]);
    lock_exit(self, roots[1]);
}

static void lock_in_both_orders(NativeThread *self) { test_run_together(2, lock_both); }

START_TEST(some_seed_finds_a_deadlock) { ck_assert_int_gt(count_seeds(lock_in_both_orders, 60, "all blocked"), 0); }

static void tick(NativeThread *self) {
    for (;;)
        thread_sleep(self, deadline_after_millis(60000));
}

static void serve(NativeThread *self) { signals_serve(self, NULL, NULL); }

static void park_beside_daemons(NativeThread *self) {
    for (int i = 0; i < 2; i++) {
        NativeThread *daemon = test_new_thread();
        daemon->daemon = true;
        test_launch(daemon, i == 0 ? tick : serve);
    }
    thread_park(self, DEADLINE_NEVER);
}

START_TEST(housekeeping_daemons_do_not_hide_a_hang) { ck_assert_str_eq(run(park_beside_daemons, 1), "all blocked"); }

static void sleep_for_a_year(NativeThread *self) {
    Deadline deadline = deadline_after_millis((int64_t)365 * 86400000);
    thread_sleep(self, deadline);
    test_say(clock_now() == deadline ? "woke" : "early");
}

START_TEST(time_jumps_when_all_are_asleep) { ck_assert_str_eq(run(sleep_for_a_year, 1), "woke"); }

static void spin_until_counted(NativeThread *self) {
    while (counter == 0) {
        schedule_step(self, (Step){.kind = STEP_LOOP});
        test_poll(self);
    }
}

static void spin_or_sleep(NativeThread *self) {
    if (test_index(self) == 0) {
        spin_until_counted(self);
    } else {
        thread_sleep(self, deadline_after_millis(1));
        counter = 1;
    }
}

static void spin_beside_sleeper(NativeThread *self) {
    test_run_together(2, spin_or_sleep);
    test_say("done");
}

START_TEST(a_spin_loop_starves_neither_a_thread_nor_the_clock) {
    ck_assert_int_eq(count_seeds(spin_beside_sleeper, 9, "done"), 9);
}

START_TEST(an_endless_loop_meets_the_step_limit) { ck_assert_str_eq(run(spin_until_counted, 1), "step limit"); }

static int ends[2];

static void read_or_write(NativeThread *self) {
    char text[2] = "";
    if (test_index(self) == 1)
        thread_sleep(self, deadline_after_millis(5));
    safepoint_enter(self);
    ck_assert_int_eq(test_index(self) == 0 ? read(ends[0], text, 1) : write(ends[1], "x", 1), 1);
    safepoint_leave(self);
    counter++;
    test_say(text);
}

static void talk_through_pipe(NativeThread *self) { test_run_together(2, read_or_write); }

START_TEST(blocking_input_lets_other_threads_run) {
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(count_seeds(talk_through_pipe, 4, "x"), 4);
}

int main(void) {
    const TTest *tests[] = {
        some_seed_finds_a_lost_update_and_none_breaks_its_mended_twin,
        a_seed_always_gives_the_same_run,
        some_seed_finds_a_deadlock,
        housekeeping_daemons_do_not_hide_a_hang,
        time_jumps_when_all_are_asleep,
        a_spin_loop_starves_neither_a_thread_nor_the_clock,
        an_endless_loop_meets_the_step_limit,
        blocking_input_lets_other_threads_run,
        NULL,
    };
    return test_main("schedule", tests);
}
