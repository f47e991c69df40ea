/* threads/trap.h: null checks by SIGSEGV, and crashes. This and trap.c hold all that is particular to x86-64.
 * A probe is one instruction that reads an object's first byte. The linker gathers each probe's address, with that of
 * its continuation, in the section `null_traps`. If a probe faults on address zero, the handler resumes the thread at
 * the continuation. So it does for a SIGBUS, which means a mapped file that has been cut short. Any other fault is a
 * crash. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define TRAP_SANITIZED
#endif
#endif

#if defined(__x86_64__) && !defined(TRAP_SANITIZED) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__clang_analyzer__)
enum { TRAPS_AVAILABLE = true };

/* True if `object` is NULL, which costs a signal. Otherwise it costs one load and no branch. */
static inline __attribute__((always_inline)) bool traps_on_null(const void *object) {
    __asm__ goto("1: testb %%al, (%0)\n"
                 ".pushsection null_traps, \"a\"\n"
                 ".balign 4\n"
                 ".long 1b - ., %l[trapped] - .\n"
                 ".popsection"
                 :
                 : "r"(object)
                 : "cc"
                 : trapped);
    return false;
trapped:
    return true;
}
#else
enum { TRAPS_AVAILABLE = false };

static inline bool traps_on_null(const void *object) { return object == NULL; }
#endif

/* For memory outside the heap. True if the byte is at address zero, or beyond the end of a mapped file. */
static inline __attribute__((always_inline)) bool traps_on_access(const void *address) {
    return traps_on_null(address);
}

/* Runs in the signal handler, on the faulting thread's alternate stack. Afterwards the process dies by the signal. */
typedef void (*CrashReporter)(int number, const siginfo_t *information, const void *program_counter);

/* Handles SEGV, BUS, ILL and FPE. Call it before the first probe. */
void trap_initialize(CrashReporter report);

/* For threads/ itself: the calling pthread's alternate stack, on which even an overflow of the C stack is reported. */
enum { TRAP_STACK_SIZE = 64 * 1024 };
void trap_use_stack(void *stack);
void trap_drop_stack(void);
