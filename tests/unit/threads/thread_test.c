#include "tests/unit/threads/harness.h"
#include <pthread.h>
#include <stdio.h>

static Latch gate = {.count = 1};

static void do_nothing(NativeThread *self) {}
static void wait_at_gate(NativeThread *self) { latch_wait(self, &gate, WAIT_FOREVER); }

START_TEST(a_thread_is_counted_from_its_start_to_its_end) {
    NativeThread *daemon = test_new_thread();
    daemon->daemon = true;
    test_launch(daemon, wait_at_gate);
    NativeThread *worker = test_start(wait_at_gate);
    ck_assert_int_eq(thread_counts().live, 3);
    ck_assert_int_eq(thread_counts().non_daemons, 2);
    ck_assert(thread_state(worker) & THREAD_ALIVE);

    latch_count_down(&gate);
    test_join(daemon);
    test_join(worker);
    ck_assert_int_eq(thread_state(worker), THREAD_TERMINATED);
    ck_assert_int_eq(thread_counts().live, 1);
    ck_assert_int_eq(thread_counts().peak, 3);
    thread_reset_peak();
    ck_assert_int_eq(thread_counts().peak, 1);
}

START_TEST(records_of_ended_threads_are_freed_unless_retained) {
    NativeThread *kept = test_start(do_nothing);
    for (int i = 0; i < 200; i++)
        test_run_together(5, do_nothing);
    ck_assert_int_gt(test_records_freed, 800);
    test_join(kept);
    ck_assert_int_eq(kept->serial, 2);
}

START_TEST(a_start_that_fails_leaves_no_thread) {
    NativeThread *thread = test_new_thread();
    thread->stack_size = (size_t)1 << 60;
    ck_assert_int_ne(thread_start(thread_current(), thread, do_nothing), 0);
    ck_assert_int_eq(thread_counts().non_daemons, 1);
    test_join(thread);
}

START_TEST(a_join_can_time_out_or_be_interrupted) {
    NativeThread *self = thread_current(), *worker = test_start(wait_at_gate);
    ck_assert_int_eq(thread_join(self, worker, (WaitLimit){.deadline = deadline_after_millis(1)}), WAIT_TIMED_OUT);
    test_interrupt(self);
    ck_assert_int_eq(thread_join(self, worker, (WaitLimit){DEADLINE_NEVER, true}), WAIT_INTERRUPTED);
    ck_assert(!test_interrupt_flag(self));
}

static _Atomic bool attached;

static void *attach_and_detach(void *record) {
    ck_assert_ptr_null(thread_current());
    ck_assert_int_eq(thread_attach(record), 0);
    attached = thread_current() == record;
    thread_detach(record);
    ck_assert_ptr_null(thread_current());
    return NULL;
}

START_TEST(a_pthread_attaches_only_when_a_stop_is_over) {
    NativeThread *self = thread_current(), *record = test_new_thread();
    safepoint_stop_world(self);
    pthread_t pthread;
    pthread_create(&pthread, NULL, attach_and_detach, record);
    while (atomic_load(&record->mailbox.state) == 0) /* Until it sleeps. */
        sched_yield();
    ck_assert(!attached);
    ck_assert_int_eq(thread_counts().live, 1);
    safepoint_resume_world(self);
    pthread_join(pthread, NULL);
    ck_assert(attached);
}

START_TEST(a_group_contains_the_threads_of_its_subgroups) {
    static ThreadGroup parent, child = {&parent}, other;
    ThreadGroup *groups[] = {&parent, &child, &other};
    NativeThread *threads[3];
    for (int i = 0; i < 3; i++) {
        threads[i] = test_new_thread();
        threads[i]->group = groups[i];
        test_launch(threads[i], wait_at_gate);
    }
    ThreadSnapshot snapshot = thread_snapshot(&parent), all = thread_snapshot(NULL);
    ck_assert_int_eq(snapshot.count, 2);
    ck_assert_ptr_eq(snapshot.threads[0], threads[0]);
    ck_assert_ptr_eq(snapshot.threads[1], threads[1]);
    ck_assert_int_eq(all.count, 4);
    thread_snapshot_free(snapshot);
    thread_snapshot_free(all);
}

static int local_index, destroyed;

static void add_to_destroyed(void *value) { destroyed += *(int *)value; }

static void set_local(NativeThread *self) {
    static int seven = 7;
    self->locals[local_index] = &seven;
}

START_TEST(a_local_is_destroyed_with_its_thread) {
    local_index = thread_local_create(add_to_destroyed);
    test_join(test_start(set_local));
    test_join(test_start(do_nothing));
    ck_assert_int_eq(destroyed, 7);
    for (int i = 1; i < THREAD_LOCAL_COUNT; i++)
        ck_assert_int_eq(thread_local_create(NULL), i);
    ck_assert_int_eq(thread_local_create(NULL), -1);
}

static void check_own_name(NativeThread *self) {
    char name[16];
    pthread_getname_np(pthread_self(), name, sizeof name);
    ck_assert_str_eq(name, "a-rather-long-t");
}

START_TEST(the_kernel_knows_the_name_and_the_cpu_time) {
    NativeThread *thread = test_new_thread();
    thread_set_name(thread, "a-rather-long-thread-name");
    test_join(test_launch(thread, check_own_name));
    ck_assert_int_eq(thread_cpu_time(thread, false), -1);
    ck_assert_int_gt(thread_cpu_time(thread_current(), false), 0);
    ck_assert_int_ge(thread_cpu_time(thread_current(), true), 0);
}

static LeafLock seen_lock;
static char seen[200];

static void note_event(const Event *event) {
    leaf_lock(&seen_lock);
    size_t length = strlen(seen);
    snprintf(seen + length, sizeof seen - length, "%s:%s ", event_category_name(event_category(event->kind)),
             event_kind_name(event->kind));
    leaf_unlock(&seen_lock);
}

START_TEST(only_the_chosen_categories_reach_the_sink) {
    NativeThread *self = thread_current();
    event_listen(note_event, 1 << CATEGORY_PARK | 1 << CATEGORY_SAFEPOINT);
    test_interrupt(self);
    thread_unpark(self);
    safepoint_stop_world(self);
    safepoint_resume_world(self);
    ck_assert_str_eq(seen, "park:unpark safepoint:request safepoint:reached safepoint:resume ");
}

int main(void) {
    const TTest *tests[] = {
        a_thread_is_counted_from_its_start_to_its_end, records_of_ended_threads_are_freed_unless_retained,
        a_start_that_fails_leaves_no_thread,           a_join_can_time_out_or_be_interrupted,
        a_pthread_attaches_only_when_a_stop_is_over,   a_group_contains_the_threads_of_its_subgroups,
        a_local_is_destroyed_with_its_thread,          the_kernel_knows_the_name_and_the_cpu_time,
        only_the_chosen_categories_reach_the_sink,     NULL,
    };
    return test_main("thread", tests);
}
