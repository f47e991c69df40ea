/* runtime-lib/threads/threads.h: the threads' part in starting and ending a run. The calls are in their order. */
#pragma once

#include "vm/thread.h"

/* Fits vm/threading to this JDK, sets up signals and the crash report, and calls thread_start_first. It needs only
 * `jdk` and vm_options, and loads no class. */
Thread *threads_install(void);

/* Makes the groups "system" and "main", and the main thread's java.lang.Thread. False with an exception pending. */
bool threads_create_main(Thread *self);

/* Just before the program's main class is loaded or run. Until here the process has one pthread. */
void threads_reach_main(Thread *self);

/* After `main`: reports a pending exception as uncaught, ends the main thread, waits for the last non-daemon thread,
 * runs the shutdown sequence and ends the process. The status is 1 if an exception was pending, else 0. */
__attribute__((noreturn)) void threads_end_run(Thread *self);

/* DestroyJavaVM: the same up to the end of the shutdown sequence, and then it returns that status. */
int threads_shut_down(Thread *self);

extern int64_t threads_start_time, threads_start_wall_time; /* clock_now and clock_wall, as threads_install saw them. */
