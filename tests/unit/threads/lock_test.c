#include "tests/unit/threads/harness.h"
#include "threads/suspend.h"

enum { THREADS = 4, ROUNDS = 3000 };

typedef struct {
    LockWord lock;
    int value; /* Plain: only the lock orders the accesses. */
} Object;

static Object object, other_space;
static LockWord *root = &object.lock;
static ReservationPolicy policy;
static WaitResult results[2];

static void enter(NativeThread *self) {
    if (!lock_try_enter(self, root))
        lock_enter(self, &root, &policy);
}

static void leave(NativeThread *self) {
    if (!lock_try_exit(self, root) && !lock_exit(self, root))
        ck_abort_msg("not the owner");
}

static void enter_and_leave(NativeThread *self) {
    enter(self);
    ((Object *)root)->value++;
    leave(self);
}

static void expect(LockState state, OwnerId owner, uint32_t count) {
    LockDescription description = lock_describe(root);
    ck_assert_int_eq(description.state, state);
    ck_assert_int_eq(description.owner, owner);
    ck_assert_int_eq(description.count, count);
}

static void forward(LockWord **pointer) { *pointer = root; }

/* As a copying collector does. */
static void collect(NativeThread *self) {
    safepoint_stop_world(self);
    monitors_reclaim();
    Object *from = (Object *)root, *to = from == &object ? &other_space : &object;
    to->value = from->value;
    to->lock = atomic_exchange(&from->lock, UINT32_MAX);
    root = &to->lock;
    monitors_visit(forward);
    safepoint_resume_world(self);
}

START_TEST(a_word_goes_from_reserved_to_thin_to_inflated_and_back) {
    NativeThread *self = thread_current();
    expect(LOCK_NEVER_LOCKED, 0, 0);
    enter_and_leave(self);
    expect(LOCK_RESERVED, self->own_id, 0);
    ck_assert(!lock_holds(self, root));
    test_join(test_start(enter_and_leave));
    expect(LOCK_THIN, 0, 0);

    enter(self);
    NativeThread *contender = test_start(enter_and_leave);
    test_await_wait(contender, WAIT_MONITOR_ENTER);
    collect(self);
    expect(LOCK_INFLATED, self->own_id, 1);
    leave(self);
    test_join(contender);
    collect(self);
    expect(LOCK_THIN, 0, 0);
}

START_TEST(recursion_survives_revocation_and_inflation) {
    NativeThread *self = thread_current();
    for (int i = 0; i < 3; i++)
        enter(self);
    NativeThread *contender = test_start(enter_and_leave);
    test_await_wait(contender, WAIT_MONITOR_ENTER);
    expect(LOCK_INFLATED, self->own_id, 3);
    ck_assert_int_eq(thread_statistics.revocations, 1);
    for (int i = 0; i < 3; i++)
        leave(self);
    test_join(contender);
}

START_TEST(a_count_that_does_not_fit_inflates) {
    NativeThread *self = thread_current();
    for (int round = 0; round < 2; round++) { /* Reserved, then thin. */
        for (int i = 0; i < 1000; i++)
            enter(self);
        expect(LOCK_INFLATED, self->own_id, 1000);
        for (int i = 0; i < 1000; i++)
            leave(self);
        collect(self);
    }
}

static void expect_refusal(NativeThread *self) {
    ck_assert(!lock_try_exit(self, root) && !lock_exit(self, root));
    ck_assert(!lock_notify(self, root, true) && !lock_holds(self, root));
}

START_TEST(only_the_holder_may_exit_or_notify) {
    NativeThread *self = thread_current();
    expect_refusal(self);
    enter_and_leave(self);
    expect_refusal(self);
    enter(self);
    test_join(test_start(expect_refusal));
    ck_assert_int_eq(lock_wait(self, &root, deadline_after_millis(1)), WAIT_TIMED_OUT);
    test_join(test_start(expect_refusal));
    leave(self);
    expect_refusal(self);
}

START_TEST(a_class_that_keeps_being_revoked_stops_being_reserved) {
    for (int i = 0; i <= REVOCATION_LIMIT; i++) {
        object.lock = 0;
        test_join(test_start(enter_and_leave));
        ck_assert_int_eq(lock_describe(root).state, i < REVOCATION_LIMIT ? LOCK_RESERVED : LOCK_THIN);
        enter_and_leave(thread_current()); /* Revokes from a thread that has ended. */
    }
}

static Object many[ROUNDS];

static void count_on_each(NativeThread *self) {
    for (int i = 0; i < ROUNDS; i++) {
        LockWord *lock = &many[i].lock;
        ReservationPolicy always = {0};
        lock_enter(self, &lock, &always);
        many[i].value++;
        if (i % 64 == 0)
            thread_yield(self);
        if (!lock_try_exit(self, lock))
            lock_exit(self, lock);
        test_poll(self);
    }
}

START_TEST(racing_revocations_keep_exclusion) {
    test_run_together(THREADS, count_on_each);
    for (int i = 0; i < ROUNDS; i++)
        ck_assert_int_eq(many[i].value, THREADS);
}

static void take_turns(NativeThread *self) {
    for (int i = 0; i < ROUNDS / 4; i++) {
        enter(self);
        while (((Object *)root)->value % THREADS != test_index(self))
            lock_wait(self, &root, i % 2 == 0 ? DEADLINE_NEVER : deadline_after_nanos(5000));
        ((Object *)root)->value++;
        lock_notify(self, root, true);
        leave(self);
        if (i % 16 == 0)
            collect(self);
    }
}

START_TEST(wait_and_notify_work_while_the_object_moves) {
    test_run_together(THREADS, take_turns);
    ck_assert_int_eq(((Object *)root)->value, THREADS * (ROUNDS / 4));
}

static void wait_holding_two_levels(NativeThread *self) {
    enter(self);
    enter(self);
    results[test_index(self)] = lock_wait(self, &root, DEADLINE_NEVER);
    expect(LOCK_INFLATED, self->own_id, 2);
    leave(self);
    leave(self);
}

static NativeThread *start_waiter(int index) {
    NativeThread *waiter = test_new_thread();
    ((TestThread *)waiter)->index = index;
    test_await_wait(test_launch(waiter, wait_holding_two_levels), WAIT_MONITOR_WAIT);
    return waiter;
}

START_TEST(an_interrupted_waiter_takes_its_monitor_back_first) {
    NativeThread *self = thread_current(), *waiter = start_waiter(0);
    enter(self);
    test_interrupt(waiter);
    test_await_wait(waiter, WAIT_MONITOR_ENTER);
    leave(self);
    test_join(waiter);
    ck_assert_int_eq(results[0], WAIT_INTERRUPTED);
    ck_assert(!test_interrupt_flag(waiter));
}

START_TEST(a_notified_waiter_is_blocked_at_once_and_keeps_a_later_interrupt) {
    NativeThread *self = thread_current(), *waiter = start_waiter(0);
    enter(self);
    lock_notify(self, root, false);
    ck_assert_int_eq(thread_state(waiter), THREAD_ALIVE | THREAD_BLOCKED_ON_MONITOR_ENTER);
    test_interrupt(waiter);
    leave(self);
    test_join(waiter);
    ck_assert_int_eq(results[0], WAIT_DONE);
    ck_assert(test_interrupt_flag(waiter));
}

START_TEST(a_notification_that_races_with_an_interrupt_is_not_lost) {
    NativeThread *self = thread_current();
    for (int i = 0; i < 100; i++) {
        NativeThread *first = start_waiter(0), *second = start_waiter(1);
        enter(self);
        test_interrupt(first);
        if (i % 2 == 0)
            thread_yield(self);
        lock_notify(self, root, false);
        leave(self);
        test_join(first);
        if (results[0] == WAIT_DONE)
            test_interrupt(second);
        test_join(second);
        ck_assert_int_eq((results[0] == WAIT_DONE) + (results[1] == WAIT_DONE), 1);
    }
}

START_TEST(a_suspended_waiter_does_not_hold_up_the_others) {
    NativeThread *self = thread_current();
    for (int i = 0; i < 40; i++) {
        enter(self);
        NativeThread *first = test_start(enter_and_leave);
        test_await_wait(first, WAIT_MONITOR_ENTER);
        NativeThread *second = test_start(enter_and_leave);
        test_await_wait(second, WAIT_MONITOR_ENTER);
        if (i % 2 == 0)
            thread_suspend(self, first);
        leave(self);
        if (i % 2 == 1)
            thread_suspend(self, first); /* It is the heir by now. */
        test_join(second);
        thread_resume(first);
        test_join(first);
    }
}

static int wakes[2];

static void count_wake(Waiter *waiter, WakeReason reason) { wakes[reason]++; }

static OwnerId fiber;
static Waiter fiber_waiter = {.wake = count_wake};

static void carry_fiber_to_its_end(NativeThread *self) {
    owner_switch(self, fiber);
    ck_assert(monitor_retry(self, &fiber_waiter));
    ck_assert(fiber_waiter.notified);
    leave(self);
    owner_switch(self, self->own_id);
}

START_TEST(a_fiber_waits_on_one_carrier_and_goes_on_on_another) {
    NativeThread *self = thread_current();
    fiber = owner_create((Owner){.fiber = &fiber_waiter});
    ck_assert_ptr_eq(owner_find(fiber).fiber, &fiber_waiter);
    owner_switch(self, fiber);
    enter(self);
    expect(LOCK_THIN, fiber, 1);
    lock_wait_queue(self, &root, &fiber_waiter);
    owner_switch(self, self->own_id);

    collect(self);
    enter(self);
    lock_notify(self, root, false);
    ck_assert(wakes[WAKE_NOTIFIED] == 1 && wakes[WAKE_RETRY] == 0);
    leave(self);
    ck_assert_int_eq(wakes[WAKE_RETRY], 1);
    test_join(test_start(carry_fiber_to_its_end));
    expect(LOCK_INFLATED, 0, 0);
}

START_TEST(a_fiber_that_has_no_carrier_does_not_hold_up_a_thread) {
    NativeThread *self = thread_current();
    enter(self);
    owner_switch(self, owner_create((Owner){.fiber = &fiber_waiter}));
    ck_assert(!lock_enter_or_queue(self, &root, &policy, &fiber_waiter));
    owner_switch(self, self->own_id);
    NativeThread *thread = test_start(enter_and_leave);
    test_await_wait(thread, WAIT_MONITOR_ENTER);
    leave(self);
    test_join(thread);
    ck_assert_int_eq(wakes[WAKE_RETRY], 1);
}

static void enter_as_pinned_fiber(NativeThread *self) {
    owner_switch(self, owner_create((Owner){.fiber = &fiber_waiter}));
    ck_assert(!lock_enter_or_queue(self, &root, &policy, &fiber_waiter));
    monitor_await_entry(self, &fiber_waiter);
    lock_wait_queue(self, &root, &fiber_waiter);
    ck_assert_int_eq(monitor_await_notify(self, &fiber_waiter, deadline_after_millis(1)), WAIT_TIMED_OUT);
    leave(self);
}

START_TEST(a_fiber_that_cannot_unmount_blocks_its_carrier) {
    enter(thread_current());
    NativeThread *carrier = test_start(enter_as_pinned_fiber);
    test_await_wait(carrier, WAIT_MONITOR_ENTER);
    leave(thread_current());
    test_join(carrier);
    ck_assert_int_eq(wakes[WAKE_RETRY], 0);
}

static int monitors_seen;

static void count_monitor(LockWord **pointer) { monitors_seen++; }
static void declare_dead(LockWord **pointer) { *pointer = NULL; }

START_TEST(monitors_do_not_pile_up_without_a_collection) {
    NativeThread *self = thread_current();
    static LockWord locks[50000];
    for (int i = 0; i < 50000; i++) {
        root = &locks[i];
        enter(self);
        lock_wait(self, &root, 0);
        leave(self);
    }
    monitors_visit(count_monitor);
    ck_assert_int_lt(monitors_seen, 10000);
}

START_TEST(the_monitor_of_a_dead_object_is_dropped_even_if_held) {
    NativeThread *self = thread_current();
    enter(self);
    lock_wait(self, &root, 0);
    monitors_visit(declare_dead);
    monitors_reclaim();
    monitors_visit(count_monitor);
    ck_assert_int_eq(monitors_seen, 0);
}

int main(void) {
    const TTest *tests[] = {
        a_word_goes_from_reserved_to_thin_to_inflated_and_back,
        recursion_survives_revocation_and_inflation,
        a_count_that_does_not_fit_inflates,
        only_the_holder_may_exit_or_notify,
        a_class_that_keeps_being_revoked_stops_being_reserved,
        racing_revocations_keep_exclusion,
        wait_and_notify_work_while_the_object_moves,
        an_interrupted_waiter_takes_its_monitor_back_first,
        a_notified_waiter_is_blocked_at_once_and_keeps_a_later_interrupt,
        a_notification_that_races_with_an_interrupt_is_not_lost,
        a_suspended_waiter_does_not_hold_up_the_others,
        a_fiber_waits_on_one_carrier_and_goes_on_on_another,
        a_fiber_that_has_no_carrier_does_not_hold_up_a_thread,
        a_fiber_that_cannot_unmount_blocks_its_carrier,
        monitors_do_not_pile_up_without_a_collection,
        the_monitor_of_a_dead_object_is_dropped_even_if_held,
        NULL,
    };
    return test_main("lock", tests);
}
