#include "threads/signals.h"
#include "threads/event.h"
#include "threads/safepoint.h"
#include "threads/seeded/schedule.h"
#include <signal.h>
#include <string.h>

enum { TICK_MILLIS = 1000 };

static _Atomic uint32_t pending[NSIG];
/* Counts all signals. The service thread sleeps on this and not on its mailbox, because a handler may take no lock,
 * and a post under the seeded schedule does. */
static _Atomic uint32_t arrivals;

static void note_signal(int number) {
    pending[number]++;
    arrivals++;
    futex_wake(&arrivals);
}

/* SIG_IGN would do, but child processes would inherit it. */
static void do_nothing(int number) {}

static bool install(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    return sigaction(number, &action, NULL) == 0;
}

void signals_initialize(void) {
    install(SIGPIPE, do_nothing);
    install(SIGXFSZ, do_nothing);
    install(SIGQUIT, note_signal);
}

int signal_number(const char *name) {
    if (strcmp(name, "IO") == 0) /* The C library knows it by its other name, POLL. */
        return SIGIO;
    for (int number = 1; number < NSIG; number++) {
        const char *known = sigabbrev_np(number);
        if (known != NULL && strcmp(known, name) == 0)
            return number;
    }
    return -1;
}

static bool belongs_to_vm(int number) {
    return number == SIGQUIT || number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE;
}

SignalAction signal_set_action(int number, SignalAction action) {
    struct sigaction old;
    if (belongs_to_vm(number) || sigaction(number, NULL, &old) != 0)
        return SIGNAL_REFUSED;
    if (old.sa_handler == SIG_IGN && (number == SIGHUP || number == SIGINT || number == SIGTERM))
        return SIGNAL_IGNORE; /* As under nohup. */
    if (!install(number, action == SIGNAL_DISPATCH ? note_signal : action == SIGNAL_IGNORE ? SIG_IGN : SIG_DFL))
        return SIGNAL_REFUSED;
    if (old.sa_handler == note_signal)
        return SIGNAL_DISPATCH;
    return old.sa_handler == SIG_IGN ? SIGNAL_IGNORE : SIGNAL_DEFAULT;
}

static void await_signal(NativeThread *self, uint32_t seen, Deadline deadline) {
    safepoint_enter(self);
    if (schedule_is_on)
        schedule_step_outside(self);
    futex_wait(&arrivals, seen, deadline);
    if (schedule_is_on)
        schedule_await_turn(self);
    safepoint_leave(self);
}

void signals_serve(NativeThread *self, void (*dispatch)(NativeThread *self, int number),
                   void (*tick)(NativeThread *self)) {
    Deadline next_tick = tick == NULL || schedule_is_on ? DEADLINE_NEVER : deadline_after_millis(TICK_MILLIS);
    for (;;) {
        uint32_t seen = atomic_load(&arrivals); /* Before the scan: a signal that it misses ends the sleep. */
        for (int number = 1; number < NSIG; number++) {
            for (; pending[number] > 0; pending[number]--) {
                event_emit(EVENT_SIGNAL, (Event){.value = number, .text = sigabbrev_np(number)});
                dispatch(self, number);
            }
        }
        if (tick != NULL && deadline_passed(next_tick)) {
            tick(self);
            next_tick = deadline_after_millis(TICK_MILLIS);
        }
        await_signal(self, seen, next_tick);
    }
}
