#include "vm/observe/observe.h"

#include "vm/observe/probes.h"
#include "vm/observe/stats.h"
#include "vm/observe/timeline.h"
#include "vm/observe/trace.h"
#include "vm/options.h"
#include <errno.h>

ObserveOptions observe_options;

static uint32_t timeline_mask;

static void deliver(const Event *event) {
    int saved_errno = errno; /* The emitter may be about to read it. */
    uint32_t category = 1U << event_category(event->kind);
    if (observe_options.trace_mask & category)
        trace_event(event);
    if (timeline_mask & category)
        timeline_event(event);
    errno = saved_errno;
}

static void begin(void) {
    if ((observe_options.trace_mask | timeline_mask) == 0)
        return;
    phrase_start();
    probes_install();
    event_listen(deliver, observe_options.trace_mask | timeline_mask);
}

const char *observe_prepare(void) {
    if (observe_options.trace_mask != 0 && !trace_open())
        return observe_options.trace_file;
    if (observe_options.timeline_file != NULL) {
        if (!timeline_open())
            return observe_options.timeline_file;
        timeline_mask = TIMELINE_CATEGORIES;
    }
    if (trace_shows(CATEGORY_BYTECODE) || trace_shows(CATEGORY_CALL))
        vm_options.plain = true; /* Optimised code merges bytecodes, and does some calls in place. */
    if (observe_options.from_boot)
        begin();
    return NULL;
}

void observe_reach_main(void) {
    if (!observe_options.from_boot)
        begin();
    if (timeline_mask != 0)
        timeline_add_thread(thread_current());
}

void observe_finish(Thread *self) {
    event_listen(NULL, 0);
    if (timeline_mask != 0)
        timeline_close();
    if (observe_options.stats)
        stats_print(self);
}
