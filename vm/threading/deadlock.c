#include "vm/threading/deadlock.h"

#include "threads/event.h"
#include "threads/hang.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "threads/shutdown.h"
#include "vm/classes/loader.h"
#include "vm/options.h"
#include "vm/threading/describe.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"

typedef struct {
    DeadlockScope scope;
    Buffer *text;
    RootList *threads;
} Search;

/* Java's join is a wait on the Thread's own monitor, so only the stack tells it from any other wait. */
static Object *joined_thread(Thread *thread) {
    Frame frame = stack_top(thread);
    while (frame.method != NULL && frame.method->class == known_class(&object_class))
        frame = stack_caller(frame);
    bool is_join = frame.method != NULL && frame.method->class == known_class(&java_thread_class) &&
                   frame.method->name == symbol_intern("join");
    return is_join ? inspect_awaited(thread) : NULL;
}

static Thread *record_or_null(const Object *thread) { return thread != NULL ? java_thread_record(thread) : NULL; }

/* The edge of the wait-for graph that leaves a thread. */
static void *waits_for(void *node, void *context) {
    Thread *thread = node;
    const Wait *wait = &thread->native.wait;
    DeadlockScope scope = ((Search *)context)->scope;
    if (scope == DEADLOCK_ANY_WAIT && wait->deadline != DEADLINE_NEVER)
        return NULL;
    if (wait->kind == WAIT_MONITOR_ENTER || (wait->kind == WAIT_PARK && scope >= DEADLOCK_LOCKS))
        return record_or_null(inspect_holder(thread));
    if (scope != DEADLOCK_ANY_WAIT)
        return NULL;
    switch (wait->kind) {
    case WAIT_MONITOR_WAIT: return record_or_null(joined_thread(thread));
    case WAIT_CLASS_INITIALIZATION: return ((Class *)wait->subject)->initializer;
    default: return hang_blocker(&thread->native).thread;
    }
}

static size_t find_cycles(Search *search, void (*found)(void **cycle, size_t length, void *search)) {
    ThreadSnapshot snapshot = thread_snapshot(NULL);
    size_t count = hang_find_cycles(&(WaitGraph){(void **)snapshot.threads, snapshot.count, waits_for, found, search});
    thread_snapshot_free(snapshot);
    return count;
}

static void list_cycle(void **cycle, size_t length, void *search) {
    for (size_t i = 0; i < length; i++)
        root_list_add(((Search *)search)->threads, ((Thread *)cycle[i])->object);
}

void deadlock_find(Thread *self, DeadlockScope scope, RootList *threads) {
    safepoint_stop_world(&self->native);
    find_cycles(&(Search){.scope = scope, .threads = threads}, list_cycle);
    safepoint_resume_world(&self->native);
}

static void describe_wait(Buffer *text, Thread *thread) {
    const Wait *wait = &thread->native.wait;
    switch (wait->kind) {
    case WAIT_MONITOR_ENTER:
    case WAIT_PARK:
        buffer_append_text(text, wait->kind == WAIT_PARK ? "waits for the lock " : "waits for the monitor of ");
        describe_object(text, inspect_awaited(thread));
        buffer_append_text(text, ", held by ");
        break;
    case WAIT_MONITOR_WAIT:
    case WAIT_JOIN: buffer_append_text(text, "waits in join for the end of "); break;
    case WAIT_CLASS_INITIALIZATION:
        buffer_printf(text, "waits for the initialization of class %s, begun by ", class_java_name(wait->subject));
        break;
    case WAIT_SHUTDOWN: buffer_append_text(text, "called exit, and waits for the shutdown begun by "); break;
    default: buffer_printf(text, "waits (%s) for ", wait_kind_name(wait->kind));
    }
}

/* The innermost frame of the program's own code, which is where its author must look; failing that, the top one. */
static void describe_place(Buffer *text, const Thread *thread) {
    Frame top = stack_top(thread), frame = top;
    while (frame.method != NULL && (frame.method->class->loader == &boot_loader || method_is_hidden(frame.method)))
        frame = stack_caller(frame);
    if (frame.method == NULL)
        frame = top;
    if (frame.method != NULL)
        describe_frame(text, (BacktraceEntry){frame.method, frame_bytecode_offset(frame)});
}

static void describe_cycle(void **cycle, size_t length, void *search) {
    Buffer *text = ((Search *)search)->text;
    buffer_append_text(text, "Bobbin found a deadlock:\n");
    for (size_t i = 0; i < length; i++) {
        buffer_append_text(text, "  ");
        describe_thread(text, cycle[i]);
        buffer_append_char(text, ' ');
        describe_wait(text, cycle[i]);
        describe_thread(text, cycle[(i + 1) % length]);
        buffer_append_char(text, '\n');
        describe_place(text, cycle[i]);
    }
}

size_t deadlock_describe(Buffer *text) {
    return find_cycles(&(Search){.scope = DEADLOCK_ANY_WAIT, .text = text}, describe_cycle);
}

/* The watch. A cycle is closed by a thread that begins to wait and then stays in that wait. So the world is stopped
 * only at the first tick that finds some thread in the same untimed wait as the tick before: never for a busy program,
 * and once for an idle one. A cycle is reported at the tick at which its last member settles, and at no other. */

/* Tells one untimed wait of a thread from its next. Zero if it is in none. */
static uint64_t wait_stamp(NativeThread *thread) {
    WaitKind kind = thread->wait.kind;
    if (kind == WAIT_NONE || thread->wait.deadline != DEADLINE_NEVER)
        return 0;
    uint64_t waits = thread->blocked_count + thread->waited_count;
    return (waits << 32 ^ (uintptr_t)thread->wait.subject) << 4 | kind;
}

static bool some_thread_settled(void) {
    bool settled = false;
    ThreadSnapshot snapshot = thread_snapshot(NULL);
    for (size_t i = 0; i < snapshot.count; i++) {
        Thread *thread = (Thread *)snapshot.threads[i];
        uint64_t stamp = wait_stamp(&thread->native);
        thread->watched_ticks = stamp != 0 && stamp == thread->watched_wait ? thread->watched_ticks + 1 : 0;
        thread->watched_wait = stamp;
        settled |= thread->watched_ticks == 1;
    }
    thread_snapshot_free(snapshot);
    return settled;
}

static void describe_if_new(void **cycle, size_t length, void *search) {
    bool is_new = false;
    for (size_t i = 0; i < length; i++) {
        Thread *thread = cycle[i];
        if (thread->watched_ticks == 0 || wait_stamp(&thread->native) != thread->watched_wait)
            return;
        is_new |= thread->watched_ticks == 1;
    }
    if (is_new)
        describe_cycle(cycle, length, search);
}

void deadlock_watch(NativeThread *self) {
    if (!some_thread_settled())
        return;
    Buffer text = {0};
    safepoint_stop_world(self);
    find_cycles(&(Search){.scope = DEADLOCK_ANY_WAIT, .text = &text}, describe_if_new);
    safepoint_resume_world(self);
    if (text.length == 0)
        return;
    event_emit(EVENT_THREAD_DEADLOCK, (Event){.text = text.data});
    bool halt = vm_options.on_deadlock == ON_DEADLOCK_HALT;
    if (!halt)
        buffer_append_text(&text, "These threads go on waiting. --on-deadlock=halt would end the program.\n");
    describe_print((Thread *)self, stderr, &text);
    if (halt)
        shutdown_halt(self, DEADLOCK_EXIT_STATUS);
}
