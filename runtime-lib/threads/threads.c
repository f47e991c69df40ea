#include "runtime-lib/threads/threads.h"

#include "runtime-lib/threads/layout.h"
#include "runtime-lib/threads/services.h"
#include "runtime-lib/threads/shutdown.h"
#include "runtime-lib/threads/signal.h"
#include "threads/shutdown.h"
#include "threads/signals.h"
#include "threads/trap.h"
#include "vm/exceptions.h"
#include "vm/threading/dump.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"

int64_t threads_start_time, threads_start_wall_time;

Thread *threads_install(void) {
    threads_start_time = clock_now();
    threads_start_wall_time = clock_wall();
    layout_install();
    shutdown_install();
    trap_initialize(dump_crash);
    signals_initialize();
    return thread_start_first();
}

bool threads_create_main(Thread *self) {
    services_install();
    return layout_create_groups(self) && class_initialize(self, known_class(&java_thread_class)) &&
           thread_begin_java(self, NULL, "main");
}

void threads_reach_main(Thread *self) { signal_start_dispatcher(self); }

int threads_shut_down(Thread *self) {
    int status = self->exception != NULL;
    thread_end_java(self);
    shutdown_await_last_thread(&self->native);
    /* The hooks must see `main` as ended, so the same pthread runs them as a new Java thread. */
    if (!thread_begin_java(self, NULL, "DestroyJavaVM"))
        exception_take(self);
    shutdown_run(&self->native);
    return status;
}

void threads_end_run(Thread *self) { shutdown_halt(&self->native, threads_shut_down(self)); }
