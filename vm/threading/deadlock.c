#include "vm/threading/deadlock.h"

#include "threads/event.h"
#include "threads/hang.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "threads/shutdown.h"
#include "vm/classes/loader.h"
#include "vm/options.h"
#include "vm/threading/conditions.h"
#include "vm/threading/describe.h"
#include "vm/threading/inspection.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/read_locks.h"
#include <string.h>

typedef struct {
    DeadlockScope scope;
    Buffer *text;
    RootList *threads;
} Search;

/* A node of the wait-for graph is a Thread, which stands for its fiber while it has one, or an unmounted Fiber. */
static Fiber *as_fiber(void *node) {
    return (uintptr_t)node - (uintptr_t)fiber_table < fiber_limit * sizeof(Fiber) ? node : NULL;
}

static void *node_of(const Object *thread) {
    Fiber *fiber = thread != NULL ? fiber_of(thread) : NULL;
    if (fiber != NULL)
        return fiber->mounted ? (void *)fiber_carrier(fiber) : fiber;
    return thread != NULL ? java_thread_record(thread) : NULL;
}

typedef struct {
    WaitKind kind;
    bool timed;
    Object *awaited, *holder;
    Frame top;
} NodeWait;

static NodeWait recorded_wait_of(void *node) {
    Fiber *fiber = as_fiber(node);
    if (fiber != NULL) {
        uint32_t state = fiber_state(fiber);
        return (NodeWait){inspect_wait_kind(state), state & THREAD_WAITING_WITH_TIMEOUT, inspect_fiber_awaited(fiber),
                          inspect_fiber_holder(fiber), fiber_top(fiber)};
    }
    Thread *thread = node;
    return (NodeWait){thread->native.wait.kind, thread->native.wait.deadline != DEADLINE_NEVER, inspect_awaited(thread),
                      inspect_holder(thread), stack_top(thread)};
}

static NodeWait wait_of(void *node) {
    NodeWait wait = recorded_wait_of(node);
    Object *lock = wait.kind == WAIT_PARK ? condition_awaited_lock(wait.awaited, wait.top) : NULL;
    if (lock != NULL) {
        wait.awaited = lock;
        wait.holder = inspect_lock_owner(lock);
    }
    return wait;
}

/* Java's join waits on a monitor or a latch, so only the stack tells it from any other wait. */
static Object *joined_thread(NodeWait wait) {
    if (wait.awaited == NULL || (wait.kind != WAIT_MONITOR_WAIT && wait.kind != WAIT_PARK))
        return NULL;
    for (Frame frame = wait.top; frame.method != NULL && frame.method->class->loader == &boot_loader;
         frame = stack_caller(frame))
        if (strncmp(frame.method->name, "join", strlen("join")) == 0 &&
            class_is_subtype(frame.method->class, known_class(&java_thread_class)))
            return frame.slots[0].ref;
    return NULL;
}

static Object *java_thread_of(void *node) {
    return as_fiber(node) != NULL ? as_fiber(node)->thread : ((Thread *)node)->current;
}

static bool is_stuck_reader(void *node, const Object *lock) {
    if (java_thread_of(node) == NULL || !read_lock_is_held_by(lock, java_thread_of(node)))
        return false;
    NodeWait wait = recorded_wait_of(node);
    return wait.kind != WAIT_NONE && !wait.timed;
}

/* A writer waits for all the readers, and a node has one edge. So this takes the likeliest to lead back. */
static void *reader_in_the_way(void *writer, const Object *lock) {
    if (is_stuck_reader(writer, lock))
        return writer;
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        if (is_stuck_reader(thread, lock))
            return thread;
    for (Fiber *fiber = NULL; (fiber = fiber_next(fiber)) != NULL;)
        if (!fiber->mounted && is_stuck_reader(fiber, lock))
            return fiber;
    return NULL;
}

/* The writer that a wait is, or is queued behind, if it is for a lock that readers hold. */
static void *first_writer(NodeWait wait) {
    return wait.kind == WAIT_PARK && wait.holder == NULL ? node_of(read_lock_first_writer(wait.awaited)) : NULL;
}

/* The edge that leaves a node. */
static void *waits_for(void *node, void *context) {
    DeadlockScope scope = ((Search *)context)->scope;
    NodeWait wait = scope == DEADLOCK_ANY_WAIT ? wait_of(node) : recorded_wait_of(node);
    if (scope == DEADLOCK_ANY_WAIT && wait.timed)
        return NULL;
    if (wait.holder != NULL && (wait.kind == WAIT_MONITOR_ENTER || (wait.kind == WAIT_PARK && scope >= DEADLOCK_LOCKS)))
        return node_of(wait.holder);
    if (scope != DEADLOCK_ANY_WAIT)
        return NULL;
    void *writer = first_writer(wait);
    if (writer != NULL)
        return writer == node ? reader_in_the_way(writer, wait.awaited) : writer;
    if (as_fiber(node) != NULL || wait.awaited != NULL) {
        void *joined = node_of(joined_thread(wait));
        return joined != node ? joined : NULL; /* To join oneself is the idiom for idling until an interrupt. */
    }
    NativeThread *thread = node;
    return wait.kind == WAIT_CLASS_INITIALIZATION ? (void *)((Class *)thread->wait.subject)->initializer
                                                  : hang_blocker(thread).thread;
}

/* ThreadMXBean, whose scopes are the narrower ones, knows only platform threads. */
static size_t find_cycles(Search *search, void (*found)(void **cycle, size_t length, void *search)) {
    Buffer nodes = {0};
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        buffer_append(&nodes, &thread, sizeof(void *));
    for (Fiber *fiber = NULL; search->scope == DEADLOCK_ANY_WAIT && (fiber = fiber_next(fiber)) != NULL;)
        if (!fiber->mounted && inspect_fiber_awaited(fiber) != NULL && waits_for(fiber, search) != NULL)
            buffer_append(&nodes, &fiber, sizeof(void *));
    size_t count =
        hang_find_cycles(&(WaitGraph){(void **)nodes.data, nodes.length / sizeof(void *), waits_for, found, search});
    buffer_free(&nodes);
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

static void describe_node(Buffer *text, void *node) {
    const Fiber *fiber = as_fiber(node) != NULL ? node : ((Thread *)node)->fiber;
    if (fiber != NULL)
        describe_fiber(text, fiber);
    else
        describe_thread(text, node);
}

static void describe_wait(Buffer *text, void *node) {
    NodeWait wait = wait_of(node);
    const void *writer = first_writer(wait);
    switch (joined_thread(wait) != NULL ? WAIT_JOIN : wait.kind) {
    case WAIT_MONITOR_ENTER:
    case WAIT_PARK:
        buffer_append_text(text, wait.kind == WAIT_PARK ? "waits for the lock " : "waits for the monitor of ");
        describe_object(text, wait.awaited);
        buffer_append_text(text, writer == NULL   ? ", held by "
                                 : writer == node ? ", held for reading by "
                                                  : ", behind ");
        break;
    case WAIT_JOIN: buffer_append_text(text, "waits in join for the end of "); break;
    case WAIT_CLASS_INITIALIZATION:
        buffer_printf(text, "waits for the initialization of class %s, begun by ",
                      class_java_name(((NativeThread *)node)->wait.subject));
        break;
    case WAIT_SHUTDOWN: buffer_append_text(text, "called exit, and waits for the shutdown begun by "); break;
    default: buffer_printf(text, "waits (%s) for ", wait_kind_name(wait.kind));
    }
}

/* The innermost frame of the program's own code, which is where its author must look; failing that, the top one. */
static void describe_place(Buffer *text, Frame top) {
    Frame frame = top;
    while (frame.method != NULL && (frame.method->class->loader == &boot_loader || method_is_hidden(frame.method)))
        frame = stack_caller(frame);
    if (frame.method == NULL)
        frame = top;
    if (frame.method != NULL)
        describe_frame(text, backtrace_entry_of(frame));
}

static void describe_cycle(void **cycle, size_t length, void *search) {
    Buffer *text = ((Search *)search)->text;
    buffer_append_text(text, "Bobbin found a deadlock:\n");
    for (size_t i = 0; i < length; i++) {
        buffer_append_text(text, "  ");
        describe_node(text, cycle[i]);
        buffer_append_char(text, ' ');
        describe_wait(text, cycle[i]);
        describe_node(text, cycle[(i + 1) % length]);
        buffer_append_char(text, '\n');
        describe_place(text, wait_of(cycle[i]).top);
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

/* A fiber has settled when it has not been mounted for a whole tick. */
enum { FIBER_SETTLES = 2 };

static bool some_fiber_settled(void) {
    bool settled = false;
    for (OwnerId id = 0; id < fiber_limit; id++) {
        Fiber *fiber = &fiber_table[id];
        if (fiber->idle_ticks <= FIBER_SETTLES && ++fiber->idle_ticks == FIBER_SETTLES)
            settled = true;
    }
    return settled;
}

/* For how many ticks the node has been seen in the wait that it is in now. */
static uint32_t settled_ticks(void *node) {
    Fiber *fiber = as_fiber(node);
    if (fiber != NULL)
        return fiber->idle_ticks < FIBER_SETTLES ? 0 : fiber->idle_ticks - FIBER_SETTLES + 1U;
    Thread *thread = node;
    return wait_stamp(&thread->native) == thread->watched_wait ? thread->watched_ticks : 0;
}

static void describe_if_new(void **cycle, size_t length, void *search) {
    bool is_new = false;
    for (size_t i = 0; i < length; i++) {
        if (settled_ticks(cycle[i]) == 0)
            return;
        is_new |= settled_ticks(cycle[i]) == 1;
    }
    if (is_new)
        describe_cycle(cycle, length, search);
}

void deadlock_watch(NativeThread *self) {
    bool thread_settled = some_thread_settled(), fiber_settled = some_fiber_settled();
    if (!thread_settled && !fiber_settled)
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
