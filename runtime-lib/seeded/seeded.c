#include "runtime-lib/seeded/seeded.h"

#include "runtime-lib/boot.h"
#include "runtime-lib/launcher/command.h"
#include "runtime-lib/seeded/explore.h"
#include "runtime-lib/seeded/prepare.h"
#include "runtime-lib/threads/threads.h"
#include "threads/interrupt.h"
#include "threads/registry.h"
#include "threads/shutdown.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/rewrite.h"
#include "vm/observe/observe.h"
#include "vm/options.h"
#include "vm/schedule/report.h"
#include "vm/schedule/sharing.h"
#include "vm/schedule/steps.h"
#include "vm/threading/deadlock.h"
#include "vm/threading/describe.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SEEDED_PROCESSORS = 4, /* Pools and maps size themselves by it, and a seed must mean the same on any machine. */
    EXPLORE_STEP_LIMIT = 20000000,
    EXPLORE_PATIENCE_SECONDS = 10,
};

SeededOptions seeded_options;

static void (*start_reference_threads)(Thread *self);
static Verdict *verdict; /* NULL unless this is one of --explore's runs. */

/* The library can read the options, and these differ between a run and its replays. */
static void hide_own_options(void) {
    static const char *const OWN[] = {"--schedule", "--explore", "--step-limit", "--trace",
                                      "--timeline", "--stats",   "--plain"};
    StringList all = boot_options.vm_arguments;
    boot_options.vm_arguments = (StringList){0};
    for (size_t i = 0; i < all.count; i++) {
        bool is_own = false;
        for (size_t j = 0; j < sizeof OWN / sizeof *OWN; j++)
            is_own |= text_starts_with(all.items[i], OWN[j]);
        if (!is_own)
            string_list_add(&boot_options.vm_arguments, all.items[i]);
    }
    free(all.items);
}

void seeded_configure(char **words) {
    seeded_options.words = words;
    if (!seeded_is_wanted() && seeded_options.step_limit != 0)
        boot_fail("--step-limit counts the steps of a seeded run.\nAdd --schedule=SEED or --explore=N.");
    if (!seeded_is_wanted())
        return;
    if (seeded_options.run_count > 0 && (observe_options.timeline_file != NULL || observe_options.trace_file != NULL))
        boot_fail("The runs of --explore cannot share one timeline or trace file.\n"
                  "Find a seed first, and then watch it with --schedule=SEED.");
    if (seeded_options.run_count > 0 && seeded_options.step_limit == 0)
        seeded_options.step_limit = EXPLORE_STEP_LIMIT;
    if (boot_options.processor_count == 0)
        boot_options.processor_count = SEEDED_PROCESSORS;
    hide_own_options();
    vm_options.plain = true;
    schedule_freeze_clock();
}

/* Only a run's first failure is kept: what follows may be a mere consequence. Frees the headline. */
static void record_failure(Buffer *headline) {
    if (verdict != NULL && *verdict->headline == '\0') {
        Buffer switches = {0};
        report_switches(&switches);
        snprintf(verdict->headline, sizeof verdict->headline, "%s", buffer_text(headline));
        snprintf(verdict->switches, sizeof verdict->switches, "%s", buffer_text(&switches));
        buffer_free(&switches);
    }
    buffer_free(headline);
}

static void note_uncaught(Thread *self, Object *exception) {
    if (exception == NULL || exception_is(exception, "java/lang/ThreadDeath"))
        return;
    Buffer headline = {0};
    char *name = java_thread_name(self->current);
    buffer_printf(&headline, "uncaught exception in thread \"%s\": ", name);
    free(name);
    exception_describe(&headline, exception);
    record_failure(&headline);
}

static void note_halt(int status, void *unused) {
    Buffer headline = {0};
    if (status != 0) {
        buffer_printf(&headline, "exit status %d", status & UINT8_MAX);
        record_failure(&headline);
    }
    explore_finish_run(verdict);
}

static void fail_run(NativeThread *native, ScheduleFailure failure) {
    Thread *self = native != NULL ? (Thread *)native : allocation_checked(thread_attach_java("reporter", NULL, true));
    Buffer headline = {0}, text = {0};
    if (failure == SCHEDULE_ALL_BLOCKED)
        buffer_append_text(&headline, "a hang, in which no thread can run again");
    else if (failure == SCHEDULE_NO_INPUT)
        buffer_printf(&headline, "a hang, waiting %d seconds for outside input", EXPLORE_PATIENCE_SECONDS);
    else
        buffer_printf(&headline, "no end within the step limit of %" PRIu64, seeded_options.step_limit);
    buffer_printf(&text, "Bobbin ended the run: %s.\n", buffer_text(&headline));
    record_failure(&headline);
    report_threads(self, &text);
    if (verdict != NULL)
        verdict->met_step_limit = failure == SCHEDULE_STEP_LIMIT;
    else
        report_switches(&text);
    describe_print(self, stderr, &text);
    shutdown_halt(&self->native, DEADLOCK_EXIT_STATUS);
}

static void begin(Thread *self, Class *main_class) {
    if (thread_counts().live > 1)
        boot_fail("A thread was started before main, so this program cannot run under a seed.\n"
                  "A custom system class loader, or a heap so small that it filled during start-up, can cause that.");
    steps_install(note_uncaught);
    prepare_program(self, main_class);
    references_on_pending = start_reference_threads;
    sharing_start(self);

    ScheduleOptions options = {.seed = seeded_options.seed,
                               .step_limit = seeded_options.step_limit,
                               .failed = fail_run,
                               .locate = report_locate};
    if (seeded_options.run_count > 0) {
        verdict = explore(self);
        options.seed = verdict->seed;
        options.patience = (int64_t)EXPLORE_PATIENCE_SECONDS * NANOS_PER_SECOND;
        on_exit(note_halt, NULL);
    }
    schedule_start(&self->native, &options);
    threads_reach_main(self);
    /* Lets the signal thread go to sleep, so that it has no part in the program's switches. */
    thread_sleep(&self->native, deadline_after_millis(1));
    schedule_clear_history();
}

static bool enters_compiled_source(const Code *code, const Instruction *ip) {
    return ip == code->instructions && code->method->class->loader->kind == LOADER_USER &&
           method_is_in_program(code->method);
}

static void begin_after_compiling(Thread *self) {
    heap_collect(self); /* The compiler's garbage would slow each fork. */
    begin(self, stack_top(self).method->class);
}

void seeded_begin(Thread *self, Class *main_class) {
    start_reference_threads = references_on_pending;
    references_on_pending = NULL;      /* A fork keeps one pthread. The first collection after it will start them. */
    if (command.mode == LAUNCH_SOURCE) /* The main class is the compiler's. */
        hook_install(HOOK_SCHEDULE, (HookClient){enters_compiled_source, begin_after_compiling});
    else
        begin(self, main_class);
}
