/* vm/threading/dump.h: the thread dump and the crash report. */
#pragma once

#include "vm/thread.h"
#include <signal.h>

/* Stops the world and prints every thread on stdout, in the layout of `jstack -l`, and then any deadlocks. */
void dump_threads(Thread *self);

/* A CrashReporter: prints the fault and the Java stack of the faulting thread on stderr. */
void dump_crash(int number, const siginfo_t *information, const void *program_counter);
