/* vm/observe/timeline_file.h: a file of Trace Event records, as plain JSON or inside timeline.html. It is written as
 * the run goes, so memory stays level. Each save ends the document, and the next one writes over that ending, so even a
 * run that is killed leaves a file that opens. The caller provides the lock. */
#pragma once

#include "classfile/buffer.h"
#include <stdbool.h>

typedef enum { PROCESS_VM = 1, PROCESS_THREADS } TimelineProcess;

typedef struct {
    TimelineProcess process;
    uint64_t number;
} Track;

/* The letters are the format's. */
typedef enum { PHASE_SPAN = 'X', PHASE_INSTANT = 'i', PHASE_ARROW_TAIL = 's', PHASE_ARROW_HEAD = 'f' } Phase;

typedef struct {
    Phase phase;
    Track track;
    const char *category, *name;
    int64_t time, duration; /* Nanoseconds. */
    uint64_t arrow;         /* The same at both ends. */
    const char *detail, *place;
} Record;

void record_append(Buffer *records, Record record);
void record_append_name(Buffer *records, Track track, const char *name); /* A later name replaces an earlier one. */

bool timeline_file_open(const char *path); /* A path that ends in .json gets JSON. False, with errno. */
/* Appends `records` for good, and then `unfinished` until the next save. Empties both. */
void timeline_file_save(Buffer *records, Buffer *unfinished, bool is_last);
