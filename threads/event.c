#include "threads/event.h"

_Atomic uint32_t event_mask;
ThreadStatistics thread_statistics;

static _Atomic(EventSink) event_sink;

void event_listen(EventSink sink, uint32_t mask) {
    atomic_store(&event_sink, sink);
    atomic_store(&event_mask, mask);
}

void event_deliver(EventKind kind, Event event) {
    event.kind = kind;
    event.thread = thread_current();
    event.time = clock_now();
    EventSink sink = atomic_load(&event_sink);
    if (sink != NULL)
        sink(&event);
}

const char *event_category_name(EventCategory category) {
    static const char *const names[CATEGORY_COUNT] = {"bytecode", "call",      "class",    "thread",
                                                      "monitor",  "interrupt", "park",     "safepoint",
                                                      "gc",       "trap",      "shutdown", "fiber"};
    return names[category];
}

const char *event_kind_name(EventKind kind) {
    switch (kind) {
    case EVENT_BYTECODE: return "bytecode";
    case EVENT_CALL: return "call";
    case EVENT_RETURN: return "return";
    case EVENT_THROW: return "throw";
    case EVENT_CLASS_LOAD: return "load";
    case EVENT_CLASS_INITIALIZE: return "initialize";
    case EVENT_CLASS_UNLOAD: return "unload";
    case EVENT_THREAD_START: return "start";
    case EVENT_THREAD_BEGIN: return "begin";
    case EVENT_THREAD_END: return "end";
    case EVENT_THREAD_STATE: return "state";
    case EVENT_THREAD_SUSPEND: return "suspend";
    case EVENT_THREAD_RESUME: return "resume";
    case EVENT_THREAD_SWITCH: return "switch";
    case EVENT_THREAD_DEADLOCK: return "deadlock";
    case EVENT_MONITOR_RESERVE: return "reserve";
    case EVENT_MONITOR_REVOKE: return "revoke";
    case EVENT_MONITOR_INFLATE: return "inflate";
    case EVENT_MONITOR_DEFLATE: return "deflate";
    case EVENT_MONITOR_CONTEND: return "contend";
    case EVENT_MONITOR_HAND_OVER: return "hand-over";
    case EVENT_MONITOR_ACQUIRE: return "acquire";
    case EVENT_MONITOR_WAIT: return "wait";
    case EVENT_MONITOR_NOTIFY: return "notify";
    case EVENT_MONITOR_ENTER: return "enter";
    case EVENT_MONITOR_EXIT: return "exit";
    case EVENT_INTERRUPT: return "interrupt";
    case EVENT_INTERRUPT_TAKEN: return "taken";
    case EVENT_PARK: return "park";
    case EVENT_UNPARK: return "unpark";
    case EVENT_SAFEPOINT_REQUEST: return "request";
    case EVENT_SAFEPOINT_REACHED: return "reached";
    case EVENT_SAFEPOINT_RESUME: return "resume";
    case EVENT_SAFEPOINT_CALL: return "call";
    case EVENT_GC_BEGIN: return "begin";
    case EVENT_GC_END: return "end";
    case EVENT_TRAP: return "trap";
    case EVENT_SHUTDOWN_STAGE: return "stage";
    case EVENT_SHUTDOWN_HOOK: return "hook";
    case EVENT_SIGNAL: return "signal";
    case EVENT_FIBER_MOUNT: return "mount";
    case EVENT_FIBER_UNMOUNT: return "unmount";
    case EVENT_FIBER_PINNED: return "pinned";
    }
    return "unknown";
}
