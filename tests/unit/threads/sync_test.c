#include "tests/unit/threads/harness.h"

enum { THREADS = 4, ROUNDS = 2000 };

static LeafLock leaf;
static Mutex mutex;
static Condition condition;
static Semaphore semaphore;
static int counter;
static WaitResult result;
static const WaitLimit UNTIL_INTERRUPT = {INT64_MAX, true};

static WaitLimit briefly(void) { return (WaitLimit){.deadline = deadline_after_nanos(20000)}; }

static void count_under_leaf_lock(NativeThread *self) {
    for (int i = 0; i < 20 * ROUNDS; i++) {
        leaf_lock(&leaf);
        counter++;
        leaf_unlock(&leaf);
    }
}

START_TEST(a_leaf_lock_excludes) {
    test_run_together(THREADS, count_under_leaf_lock);
    ck_assert_int_eq(counter, THREADS * 20 * ROUNDS);
}

static void count_under_mutex(NativeThread *self) {
    for (int i = 0; i < ROUNDS; i++) {
        while (mutex_lock_within(self, &mutex, briefly()) != WAIT_DONE)
            continue;
        mutex_lock(self, &mutex);
        mutex_unlock(self, &mutex);
        counter++;
        mutex_unlock(self, &mutex);
    }
}

START_TEST(a_mutex_excludes_while_waits_time_out) {
    test_run_together(THREADS, count_under_mutex);
    ck_assert_int_eq(counter, THREADS * ROUNDS);
}

static void lock_interruptibly(NativeThread *self) { result = mutex_lock_within(self, &mutex, UNTIL_INTERRUPT); }

START_TEST(an_interrupted_locker_leaves_the_queue) {
    mutex_lock(thread_current(), &mutex);
    NativeThread *locker = test_start(lock_interruptibly);
    test_await_wait(locker, WAIT_MUTEX);
    test_interrupt(locker);
    test_join(locker);
    ck_assert_int_eq(result, WAIT_INTERRUPTED);
    mutex_unlock(thread_current(), &mutex);
    ck_assert_ptr_null(atomic_load(&mutex.owner));
}

static void wait_holding_two_levels(NativeThread *self) {
    mutex_lock(self, &mutex);
    mutex_lock(self, &mutex);
    result = condition_wait(self, &condition, &mutex, UNTIL_INTERRUPT);
    mutex_unlock(self, &mutex);
    ck_assert_ptr_eq(atomic_load(&mutex.owner), self);
    counter++;
    mutex_unlock(self, &mutex);
}

START_TEST(signal_wakes_the_first_and_broadcast_the_rest) {
    NativeThread *waiters[3];
    for (int i = 0; i < 3; i++)
        test_await_wait(waiters[i] = test_start(wait_holding_two_levels), WAIT_CONDITION);
    condition_signal(&condition);
    test_join(waiters[0]);
    ck_assert_int_eq(counter, 1);
    condition_broadcast(&condition);
    test_join(waiters[1]);
    test_join(waiters[2]);
    ck_assert_int_eq(counter, 3);
    ck_assert_int_eq(result, WAIT_DONE);
}

START_TEST(an_interrupted_waiter_takes_its_mutex_back) {
    NativeThread *waiter = test_start(wait_holding_two_levels);
    test_await_wait(waiter, WAIT_CONDITION);
    mutex_lock(thread_current(), &mutex);
    test_interrupt(waiter);
    test_await_wait(waiter, WAIT_MUTEX);
    mutex_unlock(thread_current(), &mutex);
    test_join(waiter);
    ck_assert_int_eq(result, WAIT_INTERRUPTED);
}

START_TEST(a_latch_opens_at_zero_and_stays_open) {
    NativeThread *self = thread_current();
    Latch latch = {.count = 2};
    latch_count_down(&latch);
    ck_assert_int_eq(latch_wait(self, &latch, briefly()), WAIT_TIMED_OUT);
    latch_count_down(&latch);
    latch_count_down(&latch);
    ck_assert_int_eq(latch_wait(self, &latch, WAIT_FOREVER), WAIT_DONE);
}

static void produce_or_consume(NativeThread *self) {
    for (int i = 0; i < ROUNDS; i++) {
        if (test_index(self) % 2 == 1)
            semaphore_release(&semaphore);
        else
            while (semaphore_acquire(self, &semaphore, briefly()) != WAIT_DONE)
                continue;
    }
}

START_TEST(a_timeout_neither_loses_nor_makes_a_permit) {
    test_run_together(THREADS, produce_or_consume);
    ck_assert_int_eq(semaphore_acquire(thread_current(), &semaphore, briefly()), WAIT_TIMED_OUT);
}

int main(void) {
    const TTest *tests[] = {
        a_leaf_lock_excludes,
        a_mutex_excludes_while_waits_time_out,
        an_interrupted_locker_leaves_the_queue,
        signal_wakes_the_first_and_broadcast_the_rest,
        an_interrupted_waiter_takes_its_mutex_back,
        a_latch_opens_at_zero_and_stays_open,
        a_timeout_neither_loses_nor_makes_a_permit,
        NULL,
    };
    return test_main("sync", tests);
}
