#include "runtime-lib/threads/signal.h"

#include "runtime-lib/natives.h"
#include "runtime-lib/threads/layout.h"
#include "threads/shutdown.h"
#include "threads/signals.h"
#include "vm/exceptions.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/options.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/dump.h"
#include "vm/threading/lifecycle.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Java starts a thread for the handler, so a handler that blocks delays no later signal. */
static void dispatch(NativeThread *native, int number) {
    static KnownMethod method = {.class = "jdk/internal/misc/Signal", .name = "dispatch", .descriptor = "(I)V"};
    Thread *self = (Thread *)native;
    if (number == SIGQUIT) {
        dump_threads(self);
        return;
    }
    call_known(self, &method, (Slot[]){slot_int(number)});
    Object *failure = exception_take(self);
    if (failure != NULL)
        fprintf(stderr, "bobbin: the handler of signal %d could not start: %s\n", number,
                class_java_name(failure->class));
}

static void serve(Thread *self) {
    signals_serve(&self->native, dispatch, vm_options.on_deadlock != ON_DEADLOCK_IGNORE ? deadlock_watch : NULL);
}

void signal_start_dispatcher(Thread *self) {
    Object *thread = layout_new_system_thread(self, "Signal Dispatcher");
    int error = thread != NULL ? thread_launch(self, thread, NULL, serve) : ENOMEM;
    if (error != 0) {
        fprintf(stderr, "bobbin: cannot start the thread that handles signals: %s\n", strerror(error));
        shutdown_halt(&self->native, 1);
    }
}

static int32_t Signal_findSignal0(Thread *self, Object *name) {
    char *text = string_to_utf8(name);
    int number = signal_number(text);
    free(text);
    return number;
}

static int64_t Signal_handle0(Thread *self, int32_t number, int64_t action) {
    return action >= SIGNAL_DEFAULT && action <= SIGNAL_DISPATCH ? signal_set_action(number, (SignalAction)action)
                                                                 : SIGNAL_REFUSED;
}

static void Signal_raise0(Thread *self, int32_t number) { raise(number); }

NATIVES(Signal_natives, "jdk/internal/misc/Signal", {"findSignal0", NULL, Signal_findSignal0},
        {"handle0", NULL, Signal_handle0}, {"raise0", NULL, Signal_raise0});
