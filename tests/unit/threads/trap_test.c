#include "tests/unit/threads/harness.h"
#include "threads/trap.h"
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

static int *volatile null_pointer;

static __attribute__((noinline)) int read_or_minus_one(int *pointer) { return traps_on_null(pointer) ? -1 : *pointer; }

static void probe(NativeThread *self) {
    int seven = 7;
    for (int i = 0; i < 100; i++) {
        ck_assert_int_eq(read_or_minus_one(&seven), 7);
        ck_assert_int_eq(read_or_minus_one(null_pointer), -1);
    }
}

START_TEST(a_probe_of_null_goes_to_its_continuation_on_any_thread) {
    trap_initialize(NULL);
    probe(thread_current());
    test_run_together(3, probe);
    ck_assert_int_eq(thread_statistics.traps, TRAPS_AVAILABLE ? 400 : 0);
}

static void report(int number, const siginfo_t *information, const void *program_counter) { test_say("reported"); }

/* The sanitizers report faults themselves. */
static void expect_crash(void (*body)(NativeThread *self)) {
    if (!TRAPS_AVAILABLE)
        return;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    trap_initialize(report);
    char output[TEST_OUTPUT_SIZE];
    int status = test_in_child(body, output);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
    ck_assert_str_eq(output, "reported");
}

static void write_to_null(NativeThread *self) { *null_pointer = 1; }
static void probe_wild_pointer(NativeThread *self) { exit(read_or_minus_one(null_pointer + TRAP_REACH)); }

static int recurse(volatile char *previous, int depth) {
    volatile char frame[256] = {*previous};
    return depth < 0 ? 0 : recurse(frame, depth + 1) + frame[1];
}

static void overflow(NativeThread *self) { exit(recurse("", 0)); }
static void overflow_on_another_thread(NativeThread *self) { test_join(test_start(overflow)); }

START_TEST(a_fault_outside_a_probe_is_a_crash) { expect_crash(write_to_null); }

START_TEST(a_probe_of_a_wild_pointer_is_a_crash) { expect_crash(probe_wild_pointer); }

START_TEST(an_overflow_of_the_c_stack_is_reported) { expect_crash(overflow_on_another_thread); }

int main(void) {
    const TTest *tests[] = {
        a_probe_of_null_goes_to_its_continuation_on_any_thread,
        a_fault_outside_a_probe_is_a_crash,
        a_probe_of_a_wild_pointer_is_a_crash,
        an_overflow_of_the_c_stack_is_reported,
        NULL,
    };
    return test_main("trap", tests);
}
