/* threads/trap.h: null checks by SIGSEGV, and crashes. But for one pause, all of x86-64 is here and in trap.c.
 * A probe is one instruction that reads or writes near an object's start. The linker gathers each probe's address, with
 * that of its continuation, in the section `null_traps`. If a probe faults in the first page, the handler resumes the
 * thread at the continuation. So it does for a SIGBUS, which means a mapped file that has been cut short. Any other
 * fault is a crash. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRAP_INLINE static inline __attribute__((always_inline))

enum { TRAP_REACH = 4096 }; /* The first page is never mapped, so an offset below this is sure to fault. */

#if defined(__has_feature)
#if __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define TRAP_SANITIZED
#endif
#endif

#if defined(__x86_64__) && !defined(TRAP_SANITIZED) && !defined(__SANITIZE_THREAD__) && !defined(__clang_analyzer__)
enum { TRAPS_AVAILABLE = true };

/* One instruction that may fault. The label `trapped` is its continuation. */
#define TRAPPING(instruction)          \
    "1: " instruction "\n"             \
    ".pushsection null_traps, \"a\"\n" \
    ".balign 4\n"                      \
    ".long 1b - ., %l[trapped] - .\n"  \
    ".popsection"

/* Each of these is true if `object` is NULL, which costs a signal. Otherwise it costs no more than its access. */
TRAP_INLINE bool traps_on_null(const void *object) {
    __asm__ goto(TRAPPING("testb %%al, (%0)") : : "r"(object) : "cc" : trapped);
    return false;
trapped:
    return true;
}

/* `size` is 1, 2, 4 or 8, and the value is extended with zeros. */
TRAP_INLINE bool traps_reading(const void *object, size_t offset, size_t size, uint64_t *value) {
    const char *place = (const char *)((uintptr_t)object + offset);
    uint64_t bits;
    if (size == 1)
        __asm__ volatile goto(TRAPPING("movzbl %1, %k0") : "=r"(bits) : "m"(*(const uint8_t *)place) : : trapped);
    else if (size == 2)
        __asm__ volatile goto(TRAPPING("movzwl %1, %k0") : "=r"(bits) : "m"(*(const uint16_t *)place) : : trapped);
    else if (size == 4)
        __asm__ volatile goto(TRAPPING("movl %1, %k0") : "=r"(bits) : "m"(*(const uint32_t *)place) : : trapped);
    else
        __asm__ volatile goto(TRAPPING("movq %1, %0") : "=r"(bits) : "m"(*(const uint64_t *)place) : : trapped);
    *value = bits;
    return false;
trapped:
    return true;
}

TRAP_INLINE bool traps_reading_double(const void *object, size_t offset, double *value) {
    double real;
    __asm__ volatile goto(TRAPPING("movsd %1, %0")
                          : "=x"(real)
                          : "m"(*(const double *)((uintptr_t)object + offset))
                          :
                          : trapped);
    *value = real;
    return false;
trapped:
    return true;
}

/* `size` is 1, 4 or 8. A store has release order, as every store does on x86-64. */
TRAP_INLINE bool traps_writing(void *object, size_t offset, size_t size, int64_t value) {
    char *place = (char *)((uintptr_t)object + offset);
    if (size == 1)
        __asm__ goto(TRAPPING("movb %b1, %0") : : "m"(*place), "r"(value) : "memory" : trapped);
    else if (size == 4)
        __asm__ goto(TRAPPING("movl %k1, %0") : : "m"(*place), "r"(value) : "memory" : trapped);
    else
        __asm__ goto(TRAPPING("movq %1, %0") : : "m"(*place), "r"(value) : "memory" : trapped);
    return false;
trapped:
    return true;
}
#else
enum { TRAPS_AVAILABLE = false };

TRAP_INLINE bool traps_on_null(const void *object) { return object == NULL; }

TRAP_INLINE bool traps_reading(const void *object, size_t offset, size_t size, uint64_t *value) {
    if (object == NULL)
        return true;
    const volatile void *place = (const char *)object + offset;
    *value = size == 1   ? *(const volatile uint8_t *)place
             : size == 2 ? *(const volatile uint16_t *)place
             : size == 4 ? *(const volatile uint32_t *)place
                         : *(const volatile uint64_t *)place;
    return false;
}

TRAP_INLINE bool traps_reading_double(const void *object, size_t offset, double *value) {
    if (object != NULL)
        *value = *(const volatile double *)((const char *)object + offset);
    return object == NULL;
}

TRAP_INLINE bool traps_writing(void *object, size_t offset, size_t size, int64_t value) {
    if (object == NULL)
        return true;
    void *place = (char *)object + offset;
    if (size == 1)
        __atomic_store_n((int8_t *)place, (int8_t)value, __ATOMIC_RELAXED);
    else if (size == 4)
        __atomic_store_n((int32_t *)place, (int32_t)value, __ATOMIC_RELAXED);
    else
        __atomic_store_n((int64_t *)place, value, __ATOMIC_RELEASE);
    return false;
}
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
