/* threads/signals.h: turns signals from outside into calls on an ordinary thread. The handler only counts a signal
 * and wakes the service thread, so one that comes before that thread has started is kept for it. Faults are trap.h's.
 */
#pragma once

#include "threads/thread.h"

/* With the values that jdk.internal.misc.Signal uses. */
typedef enum { SIGNAL_REFUSED = -1, SIGNAL_DEFAULT, SIGNAL_IGNORE, SIGNAL_DISPATCH } SignalAction;

/* Dispatches QUIT, and makes PIPE and XFSZ harmless. Starts no thread. */
void signals_initialize(void);
int signal_number(const char *name); /* "INT" gives SIGINT; -1 if unknown. */
/* Returns the previous action. Refuses QUIT and the faults. HUP, INT or TERM stays ignored if it was inherited so. */
SignalAction signal_set_action(int number, SignalAction action);

/* The body of the service thread, a daemon that the VM starts when it likes. Both callbacks run in guest mode. `tick`,
 * if any, runs about once a second, for the hang check, but not under a seeded schedule. */
_Noreturn void signals_serve(NativeThread *self, void (*dispatch)(NativeThread *self, int number),
                             void (*tick)(NativeThread *self));
