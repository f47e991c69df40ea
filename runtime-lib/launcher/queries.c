#include "runtime-lib/launcher/queries.h"

#include "runtime-lib/launcher/command.h"
#include "runtime-lib/threads/threads.h"
#include "vm/interpreter/call.h"
#include "vm/options.h"

static void call_helper(Thread *self, const char *name, const char *descriptor, const Slot *arguments) {
    KnownMethod method = {.class = "sun/launcher/LauncherHelper", .name = name, .descriptor = descriptor};
    if (self->exception == NULL)
        call_known(self, &method, arguments);
}

void queries_answer(Thread *self) {
    if (command.settings != NULL) {
        Slot to_stderr = slot_int(true), option = slot_ref(string_new_platform(self, command.settings));
        call_helper(self, "showSettings", "(ZLjava/lang/String;JJJ)V",
                    (Slot[]){to_stderr, option, slot_long((int64_t)vm_options.initial_heap),
                             slot_long((int64_t)vm_options.maximum_heap), slot_long((int64_t)vm_options.stack_size)});
    }
    if (command.list_modules)
        call_helper(self, "listModules", "()V", NULL);
    else if (command.described_module != NULL)
        call_helper(self, "describeModule", "(Ljava/lang/String;)V",
                    (Slot[]){slot_ref(string_new_platform(self, command.described_module))});
    if (command.version_option != NULL)
        options_print_version(command.version_option);
    if (command_is_query() || self->exception != NULL)
        threads_end_run(self);
}
