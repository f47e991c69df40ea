#include "tests/unit/threads/harness.h"
#include "threads/memory.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 120 };

_Atomic int test_records_freed;

static bool read_flag(NativeThread *thread, bool clear) {
    _Atomic bool *flag = &((TestThread *)thread)->interrupted;
    return atomic_load(flag) && (!clear || atomic_exchange(flag, false));
}

static void free_record(NativeThread *thread) {
    free(thread);
    test_records_freed++;
}

NativeThread *test_new_thread(void) {
    NativeThread *thread = threads_allocate(1, sizeof(TestThread));
    thread_retain(thread);
    return thread;
}

NativeThread *test_launch(NativeThread *thread, void (*body)(NativeThread *self)) {
    ck_assert_int_eq(thread_start(thread_current(), thread, body), 0);
    return thread;
}

NativeThread *test_start(void (*body)(NativeThread *self)) { return test_launch(test_new_thread(), body); }

void test_join(NativeThread *thread) {
    ck_assert_int_eq(thread_join(thread_current(), thread, WAIT_FOREVER), WAIT_DONE);
}

void test_run_together(int count, void (*body)(NativeThread *self)) {
    NativeThread **threads = calloc(count, sizeof(NativeThread *));
    for (int i = 0; i < count; i++) {
        threads[i] = test_new_thread();
        ((TestThread *)threads[i])->index = i;
        thread_set_name(threads[i], (char[]){(char)('A' + i % 26), '\0'});
        test_launch(threads[i], body);
    }
    for (int i = 0; i < count; i++) {
        test_join(threads[i]);
        thread_release(threads[i]);
    }
    free(threads);
}

int test_index(NativeThread *thread) { return ((TestThread *)thread)->index; }

void test_interrupt(NativeThread *thread) {
    atomic_store(&((TestThread *)thread)->interrupted, true);
    thread_interrupt(thread);
}

bool test_interrupt_flag(NativeThread *thread) { return read_flag(thread, false); }

void test_await_flag(_Atomic bool *flag) {
    while (!atomic_load(flag))
        thread_yield(thread_current());
}

void test_await_wait(NativeThread *thread, WaitKind kind) {
    while (atomic_load(&thread->wait.kind) != kind)
        thread_yield(thread_current());
}

void test_await_held(NativeThread *thread) { test_await_flag(&thread->held); }

void test_poll(NativeThread *self) {
    if (atomic_load_explicit(&self->requests, memory_order_relaxed) != 0)
        safepoint_poll(self);
}

int test_in_child(void (*body)(NativeThread *self), char output[TEST_OUTPUT_SIZE]) {
    int ends[2], status;
    ck_assert_int_eq(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        body(thread_current());
        _exit(0);
    }
    close(ends[1]);
    ssize_t length = 0, more;
    while ((more = read(ends[0], output + length, TEST_OUTPUT_SIZE - 1 - length)) > 0)
        length += more;
    output[length] = '\0';
    close(ends[0]);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return status;
}

void test_say(const char *text) {
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        abort();
}

static void attach_first_thread(void) {
    thread_hooks = (ThreadHooks){.interrupted = read_flag, .free_record = free_record};
    ck_assert_int_eq(thread_attach(test_new_thread()), 0);
}

/* Threads are detached, so ThreadSanitizer would otherwise wait a second at each exit for those still ending. */
const char *sanitizer_options(void) __asm__("__tsan_default_options");
const char *sanitizer_options(void) { return "atexit_sleep_ms=0:halt_on_error=1"; }

int test_main(const char *name, const TTest *const tests[]) {
    TCase *cases = tcase_create(name);
    tcase_set_timeout(cases, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(cases, attach_first_thread, NULL);
    for (; *tests != NULL; tests++)
        tcase_add_test(cases, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
