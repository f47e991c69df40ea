/* vm/observe/trace.h: --trace, one aligned line for each event. A line is written at once, so it falls in its place
 * among the program's own output, and is there after a crash or at a breakpoint. */
#pragma once

#include "vm/observe/observe.h"
#include "vm/observe/phrase.h"

bool trace_open(void); /* False, with errno. */
void trace_event(const Event *event);

static inline bool trace_shows(EventCategory category) { return observe_options.trace_mask >> category & 1; }
