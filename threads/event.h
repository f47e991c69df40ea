/* threads/event.h: the one stream of events that the trace and the timeline show, and the counters of --stats.
 * With its category off, an event costs a load and a branch. */
#pragma once

#include "threads/thread.h"

typedef enum {
    CATEGORY_BYTECODE,
    CATEGORY_CALL,
    CATEGORY_CLASS,
    CATEGORY_THREAD,
    CATEGORY_MONITOR,
    CATEGORY_INTERRUPT,
    CATEGORY_PARK,
    CATEGORY_SAFEPOINT,
    CATEGORY_GC,
    CATEGORY_TRAP,
    CATEGORY_SHUTDOWN,
    CATEGORY_FIBER,
    CATEGORY_COUNT
} EventCategory;

enum { KINDS_PER_CATEGORY = 16 };

/* A kind's number gives its category. Kinds with no remark are the VM's to emit and to give a meaning. */
typedef enum {
    EVENT_BYTECODE = CATEGORY_BYTECODE * KINDS_PER_CATEGORY,

    EVENT_CALL = CATEGORY_CALL * KINDS_PER_CATEGORY,
    EVENT_RETURN,
    EVENT_THROW,

    EVENT_CLASS_LOAD = CATEGORY_CLASS * KINDS_PER_CATEGORY,
    EVENT_CLASS_INITIALIZE,
    EVENT_CLASS_UNLOAD,

    EVENT_THREAD_START = CATEGORY_THREAD * KINDS_PER_CATEGORY, /* peer: the new thread. */
    EVENT_THREAD_BEGIN,                                        /* Its first event, started or attached. */
    EVENT_THREAD_END,                                          /* Its last. */
    EVENT_THREAD_STATE,    /* peer: whose state; its `wait` says why. value: the bits. text: the WaitKind. */
    EVENT_THREAD_SUSPEND,  /* peer; value: its new count. */
    EVENT_THREAD_RESUME,   /* Likewise. */
    EVENT_THREAD_SWITCH,   /* The seeded schedule runs `peer` next. value: the step. */
    EVENT_THREAD_DEADLOCK, /* text: the report. */

    /* subject: the object. */
    EVENT_MONITOR_RESERVE = CATEGORY_MONITOR * KINDS_PER_CATEGORY,
    EVENT_MONITOR_REVOKE,    /* value: the OwnerId that loses it. */
    EVENT_MONITOR_INFLATE,   /* text: why. */
    EVENT_MONITOR_DEFLATE,   /* The object may be garbage. */
    EVENT_MONITOR_CONTEND,   /* value: the holder's OwnerId. */
    EVENT_MONITOR_HAND_OVER, /* peer: the heir, or NULL for a fiber. value: its OwnerId. */
    EVENT_MONITOR_ACQUIRE,   /* After contention or a wait. */
    EVENT_MONITOR_WAIT,      /* value: the levels released. */
    EVENT_MONITOR_NOTIFY,    /* One for each waiter moved; peer and value as for a hand-over. */
    EVENT_MONITOR_ENTER,
    EVENT_MONITOR_EXIT,

    EVENT_INTERRUPT = CATEGORY_INTERRUPT * KINDS_PER_CATEGORY, /* peer. */
    EVENT_INTERRUPT_TAKEN,                                     /* A wait cleared the flag. */

    EVENT_PARK = CATEGORY_PARK * KINDS_PER_CATEGORY, /* value: 1 if the permit was there. */
    EVENT_UNPARK,                                    /* peer. */

    EVENT_SAFEPOINT_REQUEST = CATEGORY_SAFEPOINT * KINDS_PER_CATEGORY, /* The band begins. */
    EVENT_SAFEPOINT_REACHED,                                           /* value: nanoseconds since the request. */
    EVENT_SAFEPOINT_RESUME,                                            /* The band ends. value: likewise. */
    EVENT_SAFEPOINT_CALL,                                              /* peer: the target. */

    EVENT_GC_BEGIN = CATEGORY_GC * KINDS_PER_CATEGORY,
    EVENT_GC_END,

    EVENT_TRAP = CATEGORY_TRAP * KINDS_PER_CATEGORY,

    EVENT_SHUTDOWN_STAGE = CATEGORY_SHUTDOWN * KINDS_PER_CATEGORY, /* value: the ShutdownStage. text: its name. */
    EVENT_SHUTDOWN_HOOK,                                           /* value: the slot. */
    EVENT_SIGNAL,                                                  /* value: its number. text: its name. */

    EVENT_FIBER_MOUNT = CATEGORY_FIBER * KINDS_PER_CATEGORY,
    EVENT_FIBER_UNMOUNT,
    EVENT_FIBER_PINNED,
} EventKind;

typedef struct {
    NativeThread *peer; /* Where an arrow ends. */
    const void *subject;
    int64_t value;
    const char *text;
    /* event_emit fills in the rest. */
    EventKind kind;
    NativeThread *thread; /* The emitter; NULL for a pthread that is not attached. */
    int64_t time;         /* clock_now() */
} Event;

/* Runs on the emitter, perhaps under a leaf lock, so it must not block, reach a safepoint or call into threads/ for
 * more than owner_find or a leaf lock of its own. Pointers are valid only during the call. The emitter is in guest
 * mode, except perhaps for EVENT_THREAD_SWITCH. */
typedef void (*EventSink)(const Event *event);

extern _Atomic uint32_t event_mask; /* Bit n is EventCategory n. */

void event_listen(EventSink sink, uint32_t mask);
void event_deliver(EventKind kind, Event event);

static inline EventCategory event_category(EventKind kind) { return (EventCategory)(kind / KINDS_PER_CATEGORY); }

static inline bool event_is_on(EventCategory category) {
    return __builtin_expect(atomic_load_explicit(&event_mask, memory_order_relaxed) >> category & 1, 0);
}

/* event_emit(EVENT_UNPARK, (Event){.peer = target}) */
static inline __attribute__((always_inline)) void event_emit(EventKind kind, Event event) {
    if (event_is_on(event_category(kind)))
        event_deliver(kind, event);
}

const char *event_category_name(EventCategory category); /* As --trace spells it. */
const char *event_kind_name(EventKind kind);

typedef struct {
    _Atomic uint64_t safepoints, safepoint_calls;
    _Atomic uint64_t nanos_to_safepoint, longest_nanos_to_safepoint, nanos_stopped;
    _Atomic uint64_t revocations, inflations, deflations;
    _Atomic uint64_t traps;
} ThreadStatistics;

extern ThreadStatistics thread_statistics;
