#include "runtime-lib/threads/shutdown.h"

#include "runtime-lib/natives.h"
#include "threads/shutdown.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/call.h"
#include "vm/observe/observe.h"
#include "vm/options.h"

/* Nothing that a step throws may stop the sequence, so each drops its exception. */

static void run_hook(NativeThread *native, void *root) {
    static KnownMethod run = {.class = "java/lang/Runnable", .name = "run", .descriptor = "()V"};
    Thread *self = (Thread *)native;
    call_known(self, &run, (Slot[]){slot_ref(*(Object **)root)});
    exception_take(self);
}

static void tell_library(NativeThread *native) {
    static KnownMethod shutdown = {.class = "jdk/internal/misc/VM", .name = "shutdown", .descriptor = "()V"};
    Thread *self = (Thread *)native;
    call_known(self, &shutdown, NULL);
    exception_take(self);
}

/* Finalizes every object that has not been, reachable or not. Each call takes its Finalizer off the list. */
static void run_finalizers(NativeThread *native) {
    static KnownField unfinalized = {.class = "java/lang/ref/Finalizer", .name = "unfinalized"};
    static KnownField access = {.class = "jdk/internal/access/SharedSecrets", .name = "javaLangAccess"};
    static KnownMethod run = {.class = "java/lang/ref/Finalizer",
                              .name = "runFinalizer",
                              .descriptor = "(Ljdk/internal/access/JavaLangAccess;)V"};
    Thread *self = (Thread *)native;
    while (self->exception == NULL) {
        Slot finalizer = field_get(NULL, &unfinalized);
        if (finalizer.ref == NULL)
            break;
        call_method(self, known_method(&run), (Slot[]){finalizer, field_get(NULL, &access)});
    }
    exception_take(self);
}

static void before_halt(NativeThread *self, int status) { observe_finish((Thread *)self); }

void shutdown_install(void) {
    shutdown_actions = (ShutdownActions){.run_hook = run_hook,
                                         .after_hooks = tell_library,
                                         .run_finalizers = vm_options.finalize_on_exit ? run_finalizers : NULL,
                                         .before_halt = before_halt};
}

static void Shutdown_add(Thread *self, int32_t slot, bool during_shutdown, Object *hook) {
    switch (shutdown_add_hook(slot, during_shutdown, loader_new_root(&boot_loader, hook))) {
    case HOOK_ADDED: break;
    case HOOK_BAD_SLOT: throw_new(self, "java/lang/IllegalArgumentException", "no shutdown slot %d", slot); break;
    case HOOK_SLOT_TAKEN: throw_new(self, "java/lang/InternalError", "shutdown slot %d is taken", slot); break;
    case HOOK_TOO_LATE: throw_new(self, "java/lang/IllegalStateException", "Shutdown in progress"); break;
    }
}

static void Shutdown_exitPinned(Thread *self, int32_t status) { shutdown_exit(&self->native, status); }

static void Shutdown_exit(Thread *self, int32_t status) {
    static KnownMethod from_fiber = {.class = "java/lang/Shutdown", .name = "exitFromFiber", .descriptor = "(I)V"};
    if (self->fiber == NULL)
        shutdown_exit(&self->native, status);
    call_instead(self, known_method(&from_fiber), (Slot[]){slot_int(status)});
}

static void Shutdown_halt(Thread *self, int32_t status) { shutdown_halt(&self->native, status); }

NATIVES(Shutdown_natives, "java/lang/Shutdown", {"add", NULL, Shutdown_add}, {"exit", NULL, Shutdown_exit},
        {"exitPinned", NULL, Shutdown_exitPinned}, {"halt", NULL, Shutdown_halt});
