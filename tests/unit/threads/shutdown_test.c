#include "tests/unit/threads/harness.h"
#include "threads/hang.h"
#include "threads/shutdown.h"
#include "threads/signals.h"
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef void (*Step)(NativeThread *self);

static void run_hook(NativeThread *self, void *hook) { ((Step)hook)(self); }
static void say_stage(NativeThread *self) { dprintf(STDOUT_FILENO, "%s ", shutdown_stage_name(shutdown_stage())); }
static void say_halt(NativeThread *self, int status) { say_stage(self); }

static void expect_end(Step body, int status, const char *expected) {
    shutdown_actions.run_hook = run_hook;
    shutdown_actions.before_halt = say_halt;
    char output[TEST_OUTPUT_SIZE];
    int ending = test_in_child(body, output);
    ck_assert_str_eq(output, expected);
    ck_assert(WIFEXITED(ending));
    ck_assert_int_eq(WEXITSTATUS(ending), status);
}

static void exit_3(NativeThread *self) { shutdown_exit(self, 3); }
static void exit_4(NativeThread *self) { shutdown_exit(self, 4); }
static void halt_5(NativeThread *self) { shutdown_halt(self, 5); }
static void say_last(NativeThread *self) { test_say("last "); }

static void add_late_hooks(NativeThread *self) {
    say_stage(self);
    ck_assert_int_eq(shutdown_add_hook(5, false, say_last), HOOK_TOO_LATE);
    ck_assert_int_eq(shutdown_add_hook(0, true, say_last), HOOK_TOO_LATE);
    ck_assert_int_eq(shutdown_add_hook(5, true, say_last), HOOK_ADDED);
}

START_TEST(exit_runs_hooks_in_slot_order_then_finalizers) {
    ck_assert_int_eq(shutdown_add_hook(1, false, add_late_hooks), HOOK_ADDED);
    ck_assert_int_eq(shutdown_add_hook(1, false, say_last), HOOK_SLOT_TAKEN);
    ck_assert_int_eq(shutdown_add_hook(SHUTDOWN_SLOT_COUNT, false, say_last), HOOK_BAD_SLOT);
    shutdown_actions.run_finalizers = say_stage;
    expect_end(exit_3, 3, "hooks last finalizers halting ");
}

static void let_another_thread_exit(NativeThread *self) {
    NativeThread *second = test_start(exit_4);
    test_await_wait(second, WAIT_SHUTDOWN);
    test_say(hang_blocker(second).thread == self ? "blocked " : "? ");
}

START_TEST(a_second_exit_blocks) {
    shutdown_add_hook(1, false, let_another_thread_exit);
    expect_end(exit_3, 3, "blocked halting ");
}

static void halt_on_another_thread(NativeThread *self) { test_join(test_start(halt_5)); }

START_TEST(halt_ends_the_hooks_at_once) {
    shutdown_add_hook(1, false, halt_on_another_thread);
    shutdown_add_hook(2, false, say_last);
    expect_end(exit_3, 5, "halting ");
}

static void exit_on_another_thread(NativeThread *self) { test_join(test_start(exit_4)); }

START_TEST(a_failing_exit_from_a_finalizer_halts) {
    shutdown_actions.run_finalizers = exit_on_another_thread;
    expect_end(exit_3, 4, "halting ");
}

static NativeThread *first;

static void park(NativeThread *self) { thread_park(self, DEADLINE_NEVER); }

static void outlive_the_first_thread(NativeThread *self) {
    test_await_wait(first, WAIT_LAST_THREAD);
    say_last(self);
}

static void start_daemon(Step body) {
    NativeThread *daemon = test_new_thread();
    daemon->daemon = true;
    test_launch(daemon, body);
}

static void end_normally(NativeThread *self) {
    first = self;
    start_daemon(park);
    test_start(outlive_the_first_thread);
    shutdown_await_last_thread(self);
    shutdown_run(self);
    say_stage(self);
}

START_TEST(the_normal_end_waits_for_all_but_daemons) {
    shutdown_add_hook(0, false, say_stage);
    expect_end(end_normally, 0, "last hooks finished ");
}

static void exit_by_signal(NativeThread *self, int number) { shutdown_exit(self, 128 + number); }
static void serve(NativeThread *self) { signals_serve(self, exit_by_signal, NULL); }

static void signal_before_the_service_starts(NativeThread *self) {
    signal(SIGTERM, SIG_DFL);
    ck_assert_int_eq(signal_set_action(signal_number("TERM"), SIGNAL_DISPATCH), SIGNAL_DEFAULT);
    ck_assert_int_eq(signal_set_action(SIGTERM, SIGNAL_DISPATCH), SIGNAL_DISPATCH);
    raise(SIGTERM);
    start_daemon(serve);
    park(self);
}

START_TEST(a_signal_is_kept_for_the_service_thread) { expect_end(signal_before_the_service_starts, 143, "halting "); }

static void raise_quit(NativeThread *self) { raise(SIGQUIT); }
static void serve_with_tick(NativeThread *self) { signals_serve(self, exit_by_signal, raise_quit); }

static void await_tick(NativeThread *self) {
    signals_initialize();
    start_daemon(serve_with_tick);
    park(self);
}

START_TEST(the_service_thread_ticks_and_takes_quit) { expect_end(await_tick, 131, "halting "); }

START_TEST(some_signals_cannot_be_taken_over) {
    signal(SIGHUP, SIG_IGN);
    ck_assert_int_eq(signal_set_action(SIGHUP, SIGNAL_DISPATCH), SIGNAL_IGNORE);
    ck_assert(signal(SIGHUP, SIG_IGN) == SIG_IGN);
    ck_assert_int_eq(signal_set_action(SIGSEGV, SIGNAL_DISPATCH), SIGNAL_REFUSED);
    ck_assert_int_eq(signal_set_action(SIGKILL, SIGNAL_DISPATCH), SIGNAL_REFUSED);
    ck_assert_int_eq(signal_number("NONSENSE"), -1);
}

START_TEST(a_broken_pipe_is_only_an_error) {
    signals_initialize();
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    ck_assert_int_eq(write(ends[1], "x", 1), -1);
}

int main(void) {
    const TTest *tests[] = {
        exit_runs_hooks_in_slot_order_then_finalizers,
        a_second_exit_blocks,
        halt_ends_the_hooks_at_once,
        a_failing_exit_from_a_finalizer_halts,
        the_normal_end_waits_for_all_but_daemons,
        a_signal_is_kept_for_the_service_thread,
        the_service_thread_ticks_and_takes_quit,
        some_signals_cannot_be_taken_over,
        a_broken_pipe_is_only_an_error,
        NULL,
    };
    return test_main("shutdown", tests);
}
