/* vm/observe/observe.h: watching a run without gdb. The trace and the timeline are two views of threads/event.h.
 *  1. Watching changes nothing that a program can see but its speed: no code here reaches a safepoint, allocates in the
 *     heap or asks for an identity hash. So a seeded run is the same with it as without.
 *  2. An output that fails is reported once and dropped, and the program goes on. */
#pragma once

#include "vm/thread.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

/* The launcher writes these before observe_prepare; then they are constant. */
typedef struct {
    uint32_t trace_mask;      /* Bit n is EventCategory n. */
    const char *trace_filter; /* See filter.h. */
    const char *trace_file;   /* NULL for stderr. */
    ColorChoice trace_color;
    bool from_boot; /* Begin before the library's start-up, not at main. */
    const char *timeline_file;
    bool stats;
} ObserveOptions;

extern ObserveOptions observe_options;

/* Before the VM starts. Returns NULL, or with errno the path of a file that it cannot create. */
const char *observe_prepare(void);
void observe_reach_main(void);
void observe_finish(Thread *self); /* As the process ends. Other threads may still be running. */
