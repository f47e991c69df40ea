/* A stand-in for the VM: threads with a plain interrupt flag, and waits for a state instead of a time. Each test runs
 * in a process of its own, whose first thread is attached as `self`. */
#pragma once

#include "threads/event.h"
#include "threads/interrupt.h"
#include "threads/lock_word.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include <check.h>
#include <sched.h>

typedef struct TestThread {
    NativeThread native;
    _Atomic bool interrupted;
    int index;
} TestThread;

extern _Atomic int test_records_freed;

NativeThread *test_new_thread(void); /* Not started; retained, so a test may look at it after its end. */
NativeThread *test_launch(NativeThread *thread, void (*body)(NativeThread *self));
NativeThread *test_start(void (*body)(NativeThread *self));
void test_join(NativeThread *thread);
void test_run_together(int count, void (*body)(NativeThread *self)); /* Starts them all, then joins them all. */
int test_index(NativeThread *thread);                                /* Its number in test_run_together. */

void test_interrupt(NativeThread *thread);
bool test_interrupt_flag(NativeThread *thread);

void test_await_flag(_Atomic bool *flag);
void test_await_wait(NativeThread *thread, WaitKind kind);
void test_await_held(NativeThread *thread);
void test_poll(NativeThread *self); /* As the interpreter does. */

/* Runs `body` in a child process and returns its wait status. What it writes to stdout goes to `output`. */
enum { TEST_OUTPUT_SIZE = 4096 };
int test_in_child(void (*body)(NativeThread *self), char output[TEST_OUTPUT_SIZE]);
void test_say(const char *text); /* To stdout, unbuffered; safe in a signal handler. */

/* The list ends with NULL. Returns main's status. */
int test_main(const char *name, const TTest *const tests[]);
