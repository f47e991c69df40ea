#include "tests/unit/threads/harness.h"
#include "threads/suspend.h"

enum { THREADS = 4, ROUNDS = 300 };

static _Atomic bool started, finish;
static long heap[THREADS]; /* Plain: only safepoints order the accesses. */

static void spin_in_guest_mode(NativeThread *self) {
    started = true;
    while (!finish) {
        heap[0]++;
        test_poll(self);
    }
}

static void stay_in_native_code(NativeThread *self) {
    safepoint_enter(self);
    started = true;
    while (!finish)
        sched_yield();
    safepoint_leave(self);
    heap[0]++;
}

static NativeThread *start_and_await(void (*body)(NativeThread *self)) {
    started = false;
    NativeThread *thread = test_start(body);
    test_await_flag(&started);
    return thread;
}

START_TEST(safe_regions_nest) {
    NativeThread *self = thread_current();
    safepoint_enter(self);
    safepoint_enter(self);
    uint32_t depth = safepoint_leave_all(self);
    ck_assert_int_eq(self->mode, MODE_GUEST);
    safepoint_restore(self, depth);
    safepoint_leave(self);
    ck_assert_int_eq(self->mode, MODE_SAFE);
    safepoint_leave(self);
    safepoint_restore(self, safepoint_leave_all(self));
    ck_assert_int_eq(self->mode, MODE_GUEST);
}

START_TEST(native_code_does_not_delay_a_stop_but_cannot_return_during_it) {
    NativeThread *self = thread_current(), *thread = start_and_await(stay_in_native_code);
    ck_assert(thread_state(thread) & THREAD_IN_NATIVE);
    safepoint_stop_world(self);
    finish = true;
    test_await_held(thread);
    ck_assert_int_eq(heap[0], 0);
    safepoint_resume_world(self);
    test_join(thread);
    ck_assert_int_eq(heap[0], 1);
}

static void do_nothing(NativeThread *self) {}

static void count_and_collect(NativeThread *self) {
    for (int i = 0; i < ROUNDS; i++) {
        heap[test_index(self)]++;
        if (i % 10 == 0)
            test_run_together(1, do_nothing);
        safepoint_stop_world(self);
        for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
            ck_assert(thread->serial > 0);
        for (int j = 0; j < THREADS; j++)
            heap[j]++;
        safepoint_resume_world(self);
    }
}

START_TEST(stops_exclude_each_other_while_threads_come_and_go) {
    test_run_together(THREADS, count_and_collect);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(heap[i], (THREADS + 1) * ROUNDS);
}

static void note_runner(NativeThread *target, void *runner) { *(NativeThread **)runner = thread_current(); }

START_TEST(a_running_target_runs_its_callback_itself) {
    NativeThread *target = start_and_await(spin_in_guest_mode), *runner = NULL;
    ck_assert(safepoint_call(thread_current(), target, note_runner, &runner));
    ck_assert_ptr_eq(runner, target);
    finish = true;
    test_join(target);
    ck_assert(!safepoint_call(thread_current(), target, note_runner, &runner));
}

static void let_target_try_to_return(NativeThread *target, void *runner) {
    finish = true;
    while (!target->held)
        sched_yield();
    ck_assert_int_eq(heap[0], 0);
    note_runner(target, runner);
}

START_TEST(a_target_in_native_code_is_held_while_the_requester_runs_its_callback) {
    NativeThread *target = start_and_await(stay_in_native_code), *runner = NULL;
    ck_assert(safepoint_call(thread_current(), target, let_target_try_to_return, &runner));
    ck_assert_ptr_eq(runner, thread_current());
    test_join(target);
}

static _Atomic(NativeThread *) ring[THREADS];
static Latch all_arrived = {.count = THREADS}, all_done = {.count = THREADS};

static void meet(NativeThread *self, Latch *latch) {
    latch_count_down(latch);
    latch_wait(self, latch, WAIT_FOREVER);
}

static void count_for(NativeThread *target, void *unused) { heap[test_index(target)]++; }

static void disturb_the_others(NativeThread *self) {
    ring[test_index(self)] = self;
    meet(self, &all_arrived);
    for (int i = 0; i < ROUNDS; i++) {
        heap[test_index(self)]++;
        NativeThread *other = ring[(test_index(self) + 1 + i % (THREADS - 1)) % THREADS];
        safepoint_call(self, other, count_for, NULL);
        ck_assert(thread_suspend(self, other));
        ck_assert(thread_resume(other));
    }
    meet(self, &all_done);
}

START_TEST(threads_that_call_and_suspend_each_other_do_not_deadlock) {
    test_run_together(THREADS, disturb_the_others);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(heap[i], 2 * ROUNDS);
}

START_TEST(a_thread_runs_when_resumed_as_often_as_suspended) {
    NativeThread *self = thread_current(), *thread = start_and_await(spin_in_guest_mode);
    ck_assert(thread_suspend(self, thread));
    ck_assert(thread_suspend(self, thread));
    long count = heap[0];
    ck_assert(thread_resume(thread));
    safepoint_stop_world(self);
    safepoint_resume_world(self);
    ck_assert(thread->held);
    ck_assert(thread_state(thread) & THREAD_SUSPENDED);
    ck_assert_int_eq(heap[0], count);
    ck_assert(thread_resume(thread));
    ck_assert(!thread_resume(thread));
    finish = true;
    test_join(thread);
    ck_assert(!thread_suspend(self, thread));
}

static void suspend_self(NativeThread *self) { thread_suspend(self, self); }

START_TEST(a_thread_can_suspend_itself) {
    NativeThread *thread = test_start(suspend_self);
    test_await_held(thread);
    ck_assert(thread_resume(thread));
    test_join(thread);
}

static void park(NativeThread *self) { thread_park(self, DEADLINE_NEVER); }

START_TEST(suspending_a_group_leaves_other_threads_alone) {
    static ThreadGroup group;
    NativeThread *self = thread_current(), *member = test_new_thread(), *outsider = test_start(park);
    member->group = &group;
    test_launch(member, park);
    thread_suspend_group(self, &group);
    thread_suspend_group(self, NULL);
    ck_assert_int_eq(member->suspend_count, 2);
    ck_assert_int_eq(outsider->suspend_count, 1);
    thread_resume_group(self, NULL);
    thread_unpark(member);
    thread_unpark(outsider);
    test_join(outsider);
    test_await_held(member);
    thread_resume_group(self, &group);
    test_join(member);
}

START_TEST(an_exception_request_is_left_for_the_vm) {
    NativeThread *self = thread_current();
    safepoint_request(self, REQUEST_EXCEPTION);
    safepoint_poll(self);
    thread_yield(self);
    ck_assert(safepoint_take_request(self, REQUEST_EXCEPTION));
    ck_assert_int_eq(self->requests, 0);
}

int main(void) {
    const TTest *tests[] = {
        safe_regions_nest,
        native_code_does_not_delay_a_stop_but_cannot_return_during_it,
        stops_exclude_each_other_while_threads_come_and_go,
        a_running_target_runs_its_callback_itself,
        a_target_in_native_code_is_held_while_the_requester_runs_its_callback,
        threads_that_call_and_suspend_each_other_do_not_deadlock,
        a_thread_runs_when_resumed_as_often_as_suspended,
        a_thread_can_suspend_itself,
        suspending_a_group_leaves_other_threads_alone,
        an_exception_request_is_left_for_the_vm,
        NULL,
    };
    return test_main("safepoint", tests);
}
