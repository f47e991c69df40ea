#include "threads/trap.h"
#include "threads/event.h"
#include <ucontext.h>
#include <unistd.h>

/* Each field is relative to its own address, so the table needs no relocation at start-up. */
typedef struct {
    int32_t probe, continuation;
} TrapSite;

/* The linker defines these if the program has a probe. */
extern const TrapSite first_site[] __asm__("__start_null_traps") __attribute__((weak));
extern const TrapSite end_of_sites[] __asm__("__stop_null_traps") __attribute__((weak));

static CrashReporter crash_reporter;
static __thread stack_t previous_stack;

static uintptr_t *program_counter_in(ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t *)&context->uc_mcontext.gregs[REG_RIP];
#else
    static uintptr_t unknown;
    return &unknown;
#endif
}

static uintptr_t address_in(const int32_t *field) { return (uintptr_t)field + *field; }

/* A linear search will do: there are a few hundred sites, and the signal itself costs microseconds. */
static bool resume_after_probe(uintptr_t *program_counter) {
    for (const TrapSite *site = first_site; site < end_of_sites; site++) {
        if (address_in(&site->probe) == *program_counter) {
            *program_counter = address_in(&site->continuation);
            return true;
        }
    }
    return false;
}

static void crash(int number, const siginfo_t *information, uintptr_t program_counter) {
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reporting)) /* The first thread to crash ends the process. */
        pause();
    if (crash_reporter != NULL)
        crash_reporter(number, information, (const void *)program_counter);
    signal(number, SIG_DFL);
    raise(number); /* Blocked until the handler returns, so a core file shows the faulting instruction. */
}

static void handle_fault(int number, siginfo_t *information, void *context) {
    uintptr_t *program_counter = program_counter_in(context);
    /* The code tells a fault at zero from a kill, and from a wild pointer that is not even a valid address. */
    bool read_null =
        number == SIGSEGV && information->si_code == SEGV_MAPERR && (uintptr_t)information->si_addr < TRAP_REACH;
    if (read_null && resume_after_probe(program_counter))
        thread_statistics.traps++;
    else if (number != SIGBUS || information->si_code != BUS_ADRERR || !resume_after_probe(program_counter))
        crash(number, information, *program_counter);
}

void trap_initialize(CrashReporter report) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    crash_reporter = report;
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask); /* A fault inside the reporter then kills at once. */
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        sigaction(faults[i], &action, NULL);
}

void trap_use_stack(void *stack) {
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = TRAP_STACK_SIZE}, &previous_stack);
}

void trap_drop_stack(void) { sigaltstack(&previous_stack, NULL); }
