#include "tests/unit/threads/harness.h"
#include "threads/hang.h"

static char cycles[100];

/* A node is a letter, and the context spells the letter that each waits for. */
static char letters[] = "abcdefgh";

static void *next_letter(void *node, void *edges) { return strchr(letters, ((char *)edges)[*(char *)node - 'a']); }

static void note_letters(void **cycle, size_t length, void *context) {
    size_t end = strlen(cycles);
    for (size_t i = 0; i < length; i++)
        cycles[end++] = *(char *)cycle[i];
    cycles[end] = ' ';
}

START_TEST(each_cycle_is_found_once_without_its_tails) {
    void *nodes[7];
    for (int i = 0; i < 7; i++)
        nodes[i] = &letters[i];
    /* a leads into the cycle b c d; e waits for itself; f runs; g waits for h, which is not listed. */
    ck_assert_int_eq(hang_find_cycles(&(WaitGraph){nodes, 7, next_letter, note_letters, "dcdbe-h"}), 2);
    ck_assert_str_eq(cycles, "bcd e ");
    ck_assert_int_eq(hang_find_cycles(&(WaitGraph){nodes, 0, next_letter, note_letters, ""}), 0);
}

static LockWord word, *root = &word;
static Mutex mutex;
static NativeThread *waiter;

static void wait_holding_mutex(NativeThread *self) {
    mutex_lock(self, &mutex);
    lock_enter(self, &root, NULL);
    lock_wait(self, &root, DEADLINE_NEVER);
}

static void interrupt_and_join(NativeThread *self) {
    lock_enter(self, &root, NULL);
    test_interrupt(waiter);
    test_join(waiter);
}

static void lock_mutex(NativeThread *self) { mutex_lock(self, &mutex); }
static void lock_mutex_for_a_day(NativeThread *self) {
    mutex_lock_within(self, &mutex, (WaitLimit){.deadline = deadline_after_millis(86400000)});
}

static void *blocking_thread(void *thread, void *context) { return hang_blocker(thread).thread; }

static void expect_two_from_waiter(void **cycle, size_t length, void *context) {
    ck_assert_int_eq(length, 2);
    ck_assert_ptr_eq(cycle[0], waiter);
}

START_TEST(joining_a_waiter_while_holding_its_monitor_is_a_cycle) {
    test_await_wait(waiter = test_start(wait_holding_mutex), WAIT_MONITOR_WAIT);
    ck_assert_ptr_null(hang_blocker(waiter).thread);
    test_await_wait(test_start(interrupt_and_join), WAIT_JOIN);
    test_await_wait(waiter, WAIT_MONITOR_ENTER);
    NativeThread *untimed = test_start(lock_mutex), *timed = test_start(lock_mutex_for_a_day);
    test_await_wait(untimed, WAIT_MUTEX);
    test_await_wait(timed, WAIT_MUTEX);

    safepoint_stop_world(thread_current());
    ck_assert_ptr_eq(hang_blocker(untimed).thread, waiter);
    ck_assert_ptr_null(hang_blocker(timed).thread);
    ThreadSnapshot all = thread_snapshot(NULL);
    WaitGraph graph = {(void **)all.threads, all.count, blocking_thread, expect_two_from_waiter, NULL};
    ck_assert_int_eq(hang_find_cycles(&graph), 1);
    thread_snapshot_free(all);
    safepoint_resume_world(thread_current());
}

int main(void) {
    const TTest *tests[] = {
        each_cycle_is_found_once_without_its_tails,
        joining_a_waiter_while_holding_its_monitor_is_a_cycle,
        NULL,
    };
    return test_main("hang", tests);
}
