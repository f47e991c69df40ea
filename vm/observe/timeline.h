/* vm/observe/timeline.h: --timeline. Events become a lane of states for each thread, arrows between lanes, and bands,
 * in the Trace Event format. timeline_file.h stores them. */
#pragma once

#include "vm/observe/phrase.h"

enum {
    TIMELINE_CATEGORIES =
        ((1 << CATEGORY_COUNT) - 1) & ~(1 << CATEGORY_BYTECODE | 1 << CATEGORY_CALL | 1 << CATEGORY_CLASS)
};

bool timeline_open(void);                       /* False, with errno. */
void timeline_add_thread(NativeThread *thread); /* One that is running already. Others appear at their first event. */
void timeline_event(const Event *event);
void timeline_close(void); /* Later events are dropped. */
