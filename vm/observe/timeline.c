#include "vm/observe/timeline.h"

#include "classfile/arena.h"
#include "classfile/table.h"
#include "threads/leaf_lock.h"
#include "vm/observe/filter.h"
#include "vm/observe/observe.h"
#include "vm/observe/timeline_file.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EVENT_LIMIT = 1000000, /* About as many as a browser will load. */
    SAVE_BYTES = 256 * 1024,
    SAVE_BYTES_PER_LANE = 256, /* A save also writes each live lane, so it must be rarer when they are many. */
};

static const Track SAFEPOINT_TRACK = {PROCESS_VM, 1}, SHUTDOWN_TRACK = {PROCESS_VM, 2};

/* An event in words. */
typedef struct {
    Buffer detail, place;
} Caption;

/* A record is written once its end is known. Until then it is one of these. */
typedef struct {
    const char *category, *name; /* No name if none is open. */
    int64_t since;
    Caption caption;
} OpenSpan;

typedef struct {
    Track track;
    char name[THREAD_NAME_SIZE];
    OpenSpan state;
    const char *state_when_resumed; /* Set while it is suspended. */
    Record arrow;                   /* One that lands when the thread wakes, unless its number is zero. */
} Lane;

static struct {
    LeafLock lock; /* Guards all of this, and the file. */
    Buffer records;
    Table lanes; /* Of live threads, by serial. */
    OpenSpan safepoint, collection, stage;
    int64_t now; /* It never goes back, although threads read the clock before they take the lock. */
    uint64_t events, arrows;
    bool closed;
} timeline;

bool timeline_open(void) {
    record_append_name(&timeline.records, SAFEPOINT_TRACK, "safepoints");
    record_append_name(&timeline.records, SHUTDOWN_TRACK, "shutdown");
    return timeline_file_open(observe_options.timeline_file);
}

static void advance(int64_t time) {
    if (phrase_elapsed(time) > timeline.now)
        timeline.now = phrase_elapsed(time);
}

static void caption_free(Caption *caption) {
    buffer_free(&caption->detail);
    buffer_free(&caption->place);
}

static void write_span(Buffer *records, Track track, const OpenSpan *span) {
    if (span->name != NULL)
        record_append(records, (Record){PHASE_SPAN, track, span->category, span->name, span->since,
                                        timeline.now - span->since, .detail = buffer_text(&span->caption.detail),
                                        .place = buffer_text(&span->caption.place)});
}

/* Ends the open span, and begins one called `name` unless that is NULL. Takes over a caption that is not NULL. */
static void next_span(Track track, OpenSpan *span, const char *category, const char *name, Caption *caption) {
    write_span(&timeline.records, track, span);
    *span = (OpenSpan){category, name, timeline.now, span->caption};
    if (caption != NULL) {
        caption_free(&span->caption);
        span->caption = *caption;
        *caption = (Caption){0};
    }
}

static void write_arrow_head(Buffer *records, Record arrow) {
    arrow.time = timeline.now;
    if (arrow.arrow != 0)
        record_append(records, arrow);
}

static void set_state(Lane *lane, const char *name, Caption *caption) {
    if (lane->state_when_resumed != NULL && name != NULL) {
        lane->state_when_resumed = name;
        name = lane->state.name;
    }
    next_span(lane->track, &lane->state, "state", name, caption);
    write_arrow_head(&timeline.records, lane->arrow);
    lane->arrow.arrow = 0;
}

static bool has_lane(const NativeThread *thread) { return table_get(&timeline.lanes, (void *)thread->serial) != NULL; }

static Lane *lane_of(const NativeThread *thread) {
    Lane *lane = table_get(&timeline.lanes, (void *)thread->serial);
    if (lane == NULL) {
        lane = allocation_checked(calloc(1, sizeof *lane));
        lane->track = (Track){PROCESS_THREADS, thread->serial};
        lane->state = (OpenSpan){"state", wait_kind_name(thread->wait.kind), .since = timeline.now};
        table_put(&timeline.lanes, (void *)thread->serial, lane);
    }
    if (strncmp(lane->name, thread->name, sizeof lane->name - 1) != 0) {
        memcpy(lane->name, thread->name, sizeof lane->name - 1);
        record_append_name(&timeline.records, lane->track, lane->name);
    }
    return lane;
}

static void end_lane(Lane *lane) {
    set_state(lane, NULL, &(Caption){0});
    free(table_remove(&timeline.lanes, (void *)lane->track.number));
}

static void set_suspended(Lane *lane, bool suspended) {
    const char *resumed = lane->state_when_resumed;
    if (suspended == (resumed != NULL))
        return;
    lane->state_when_resumed = suspended ? lane->state.name : NULL;
    next_span(lane->track, &lane->state, "state", suspended ? "suspended" : resumed, NULL);
}

static void save(bool is_last) {
    Buffer unfinished = {0};
    for (TableEntry *entry = NULL; (entry = table_next(&timeline.lanes, entry)) != NULL;) {
        Lane *lane = entry->value;
        write_span(&unfinished, lane->track, &lane->state);
        write_arrow_head(&unfinished, lane->arrow);
    }
    write_span(&unfinished, SAFEPOINT_TRACK, &timeline.safepoint);
    write_span(&unfinished, SHUTDOWN_TRACK, &timeline.stage);
    timeline_file_save(&timeline.records, &unfinished, is_last);
    timeline.closed = is_last;
}

/* A mark has no category beside it. */
static const char *mark_name(EventKind kind) {
    return kind == EVENT_INTERRUPT_TAKEN  ? "interrupt taken"
           : kind == EVENT_SAFEPOINT_CALL ? "callback"
                                          : event_kind_name(kind);
}

static Record instant(const Event *event, Track track, const Caption *caption) {
    return (Record){PHASE_INSTANT,
                    track,
                    event_category_name(event_category(event->kind)),
                    mark_name(event->kind),
                    timeline.now,
                    .detail = buffer_text(&caption->detail),
                    .place = buffer_text(&caption->place)};
}

/* An arrow that `wakes` its target lands when the target's state next changes, so its slant is the delay. */
static void add_arrow(Record tail, Lane *target, bool wakes) {
    Record arrow = {PHASE_ARROW_TAIL, tail.track, tail.category, tail.name, tail.time, .arrow = ++timeline.arrows};
    record_append(&timeline.records, arrow);
    arrow.phase = PHASE_ARROW_HEAD;
    arrow.track = target->track;
    if (wakes && target->arrow.arrow == 0)
        target->arrow = arrow;
    else
        write_arrow_head(&timeline.records, arrow);
}

static bool wakes_peer(const Event *event) {
    uint32_t state = event->peer->state;
    switch (event->kind) {
    case EVENT_THREAD_START: return true;
    case EVENT_UNPARK: return state & THREAD_PARKED;
    case EVENT_INTERRUPT: return state & THREAD_WAITING;
    case EVENT_MONITOR_HAND_OVER: return state & THREAD_BLOCKED_ON_MONITOR_ENTER;
    default: return false;
    }
}

/* A mark on the emitter's lane, and an arrow to the peer if it has one. */
static void add_mark(const Event *event, const Caption *caption) {
    Record mark = instant(event, lane_of(event->thread)->track, caption);
    record_append(&timeline.records, mark);
    if (event->peer == NULL || event->peer == event->thread)
        return;
    if (has_lane(event->peer)) /* A thread that has ended must not get its lane back. */
        add_arrow(mark, lane_of(event->peer), wakes_peer(event));
}

static void change_state(const Event *event, Caption *caption) {
    Lane *lane = lane_of(event->peer);
    if (event->peer != event->thread) /* It has not moved, and its stack is not ours to read. */
        buffer_append_text(&caption->place, buffer_text(&lane->state.caption.place));
    set_state(lane, event->text, caption);
}

static void record_event(const Event *event, Caption *caption) {
    switch (event->kind) {
    case EVENT_THREAD_BEGIN: /* One of the VM's own, started before main, would only add an idle lane. */
        if (event->thread->group != NULL || has_lane(event->thread))
            set_state(lane_of(event->thread), "running", caption);
        return;
    case EVENT_THREAD_END: return end_lane(lane_of(event->thread));
    case EVENT_THREAD_STATE: return change_state(event, caption);
    case EVENT_FIBER_MOUNT: return set_state(lane_of(event->thread), "fiber", caption);
    case EVENT_FIBER_UNMOUNT: return set_state(lane_of(event->thread), "running", &(Caption){0});
    case EVENT_THREAD_START: lane_of(event->peer)->state.name = "starting"; return add_mark(event, caption);
    case EVENT_THREAD_SUSPEND:
    case EVENT_THREAD_RESUME: set_suspended(lane_of(event->peer), event->value > 0); return add_mark(event, caption);
    case EVENT_THREAD_DEADLOCK:
        record_append(&timeline.records, instant(event, SHUTDOWN_TRACK, caption));
        return save(false); /* The user's next step may be kill -9. */
    case EVENT_SAFEPOINT_REQUEST:
        buffer_printf(&caption->detail, "asked for by \"%.*s\"", THREAD_NAME_SIZE, event->thread->name);
        return next_span(SAFEPOINT_TRACK, &timeline.safepoint, "safepoint", "reaching safepoint", caption);
    case EVENT_SAFEPOINT_REACHED:
        buffer_printf(&timeline.safepoint.caption.detail, ", reached %s", caption->detail.data);
        return next_span(SAFEPOINT_TRACK, &timeline.safepoint, "safepoint", "safepoint", NULL);
    case EVENT_SAFEPOINT_RESUME: return next_span(SAFEPOINT_TRACK, &timeline.safepoint, NULL, NULL, NULL);
    case EVENT_GC_BEGIN: return next_span(SAFEPOINT_TRACK, &timeline.collection, "gc", "collection", caption);
    case EVENT_GC_END:
        buffer_printf(&timeline.collection.caption.detail, " before and %lld KB after", event->value / 1024LL);
        return next_span(SAFEPOINT_TRACK, &timeline.collection, NULL, NULL, NULL);
    case EVENT_SHUTDOWN_STAGE: return next_span(SHUTDOWN_TRACK, &timeline.stage, "shutdown", event->text, caption);
    case EVENT_SIGNAL: return record_append(&timeline.records, instant(event, SHUTDOWN_TRACK, caption));
    default: return add_mark(event, caption);
    }
}

/* A lane's states say as much as these do. */
static bool is_redundant(EventKind kind) {
    return kind == EVENT_MONITOR_ENTER || kind == EVENT_MONITOR_EXIT || kind == EVENT_MONITOR_WAIT ||
           kind == EVENT_MONITOR_ACQUIRE || kind == EVENT_MONITOR_RESERVE || kind == EVENT_THREAD_SWITCH;
}

void timeline_event(const Event *event) {
    if (event->thread == NULL || is_redundant(event->kind))
        return;
    Caption caption = {0};
    Frame top = phrase_stack(event), own = filter_find_frame(NULL, top);
    phrase_place(&caption.place, own.method != NULL ? own : top);
    phrase_detail(&caption.detail, event);

    leaf_lock(&timeline.lock);
    if (!timeline.closed) {
        advance(event->time);
        record_event(event, &caption);
        if (++timeline.events == EVENT_LIMIT) {
            dprintf(STDERR_FILENO, "bobbin: the timeline ends here, at its limit of %d events.\n", EVENT_LIMIT);
            save(true);
        } else if (timeline.records.length > SAVE_BYTES + (size_t)timeline.lanes.count * SAVE_BYTES_PER_LANE) {
            save(false);
        }
    }
    leaf_unlock(&timeline.lock);
    caption_free(&caption);
}

void timeline_add_thread(NativeThread *thread) {
    leaf_lock(&timeline.lock);
    lane_of(thread);
    leaf_unlock(&timeline.lock);
}

void timeline_close(void) {
    leaf_lock(&timeline.lock);
    if (!timeline.closed) {
        if (timeline.events > 0) /* Else the program ended before main, and the clock has not been started. */
            advance(clock_now());
        save(true);
    }
    leaf_unlock(&timeline.lock);
}
