#include "vm/threading/inspection.h"

#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/classes/loader.h"
#include "vm/heap/heap.h"
#include "vm/threading/java_thread.h"
#include <stdlib.h>

static KnownClass element_class = {.name = "java/lang/StackTraceElement"};
static KnownClass ownable_class = {.name = "java/util/concurrent/locks/AbstractOwnableSynchronizer"};
static KnownField owner_field = {.class = "java/util/concurrent/locks/AbstractOwnableSynchronizer",
                                 .name = "exclusiveOwnerThread"};
static KnownField blocker_field = {.class = "java/lang/Thread", .name = "parkBlocker"};

enum { LOCKS_PER_FRAME_LIMIT = 64 };

void inspection_open(Thread *self, Inspection *inspection, size_t depth_limit) {
    *inspection = (Inspection){.depth_limit = depth_limit};
    inspection->handle = handle_open(self, &inspection->handle, &inspection->awaited, 3);
    root_list_open(self, &inspection->loaders);
    root_list_open(self, &inspection->monitors);
}

void inspection_close(Inspection *inspection) {
    root_list_close(&inspection->monitors);
    root_list_close(&inspection->loaders);
    handle_close(&inspection->handle);
    buffer_free(&inspection->frames);
    buffer_free(&inspection->monitor_depths);
}

static Monitor *awaited_monitor(Thread *thread) {
    WaitKind kind = thread->native.wait.kind;
    return kind == WAIT_MONITOR_ENTER || kind == WAIT_MONITOR_WAIT ? thread->native.wait.subject : NULL;
}

Object *inspect_awaited(Thread *thread) {
    Monitor *monitor = awaited_monitor(thread);
    if (monitor != NULL)
        return (Object *)monitor->object;
    if (thread->native.wait.kind == WAIT_PARK && thread->current != NULL)
        return field_get(thread->current, &blocker_field).ref;
    return NULL;
}

Object *inspect_lock_owner(const Object *lock) {
    bool is_ownable = lock != NULL && class_is_subtype(lock->class, known_class(&ownable_class));
    return is_ownable ? field_get(lock, &owner_field).ref : NULL;
}

static Object *holder_of(const Monitor *monitor, const Object *awaited, const Object *waiter) {
    if (monitor == NULL)
        return inspect_lock_owner(awaited);
    OwnerId id = monitor->owner;
    Owner owner = owner_find(id);
    Object *holder = owner.thread != NULL ? ((Thread *)owner.thread)->object : NULL;
    if (owner.fiber != NULL && id < fiber_limit)
        holder = fiber_table[id].thread;
    return holder != waiter ? holder : NULL;
}

Object *inspect_holder(Thread *thread) {
    return holder_of(awaited_monitor(thread), inspect_awaited(thread), thread->current);
}

static Monitor *fiber_monitor(const Fiber *fiber) { return fiber->wait != NULL ? fiber->wait->waiter.monitor : NULL; }

Object *inspect_fiber_awaited(const Fiber *fiber) {
    return fiber->wait != NULL ? (Object *)fiber_monitor(fiber)->object : field_get(fiber->thread, &blocker_field).ref;
}

Object *inspect_fiber_holder(const Fiber *fiber) {
    return holder_of(fiber_monitor(fiber), inspect_fiber_awaited(fiber), fiber->thread);
}

WaitKind inspect_wait_kind(uint32_t state) {
    if (state & THREAD_BLOCKED_ON_MONITOR_ENTER)
        return WAIT_MONITOR_ENTER;
    if (state & THREAD_IN_OBJECT_WAIT)
        return WAIT_MONITOR_WAIT;
    return state & THREAD_WAITING ? WAIT_PARK : WAIT_NONE;
}

/* A frame may name a monitor that its thread has let go of in Object.wait, or has yet to get. */
static void add_monitors(Inspection *inspection, Frame frame, const Object *not_held) {
    Object *locked[LOCKS_PER_FRAME_LIMIT];
    size_t count = frame_locked_objects(frame, locked, LOCKS_PER_FRAME_LIMIT);
    int32_t depth = (int32_t)inspection_depth(inspection) - 1;
    for (size_t i = 0; i < count; i++) {
        if (locked[i] != not_held) {
            root_list_add(&inspection->monitors, locked[i]);
            buffer_append(&inspection->monitor_depths, &depth, sizeof depth);
        }
    }
}

static void add_frames(Inspection *inspection, Frame top, const Object *not_held) {
    for (Frame frame = top; frame.method != NULL; frame = stack_caller(frame)) {
        if (inspection_depth(inspection) == inspection->depth_limit)
            break;
        if (!method_is_hidden(frame.method)) {
            BacktraceEntry entry = backtrace_entry_of(frame);
            buffer_append(&inspection->frames, &entry, sizeof entry);
            root_list_add(&inspection->loaders, frame.method->class->loader->object);
        }
        add_monitors(inspection, frame, not_held);
    }
}

static void take_from(Inspection *inspection, Thread *thread, Frame top) {
    inspection->state = thread_state(&thread->native);
    inspection->blocked_count = thread->native.blocked_count;
    inspection->waited_count = thread->native.waited_count;
    inspection->awaited = inspect_awaited(thread);
    inspection->holder = inspect_holder(thread);
    add_frames(inspection, top, awaited_monitor(thread) != NULL ? inspection->awaited : NULL);
}

void inspection_take_held(Inspection *inspection, Thread *thread) {
    if (thread->object != NULL && java_thread_is_alive(thread->object))
        take_from(inspection, thread,
                  thread->fiber != NULL ? continuation_caller(thread->fiber_base) : stack_top(thread));
}

void inspection_take_fiber(Inspection *inspection, const Fiber *fiber) {
    Thread *carrier = fiber_carrier(fiber);
    if (carrier != NULL) {
        inspection->carrier = carrier->object;
        return take_from(inspection, carrier, stack_top(carrier));
    }
    inspection->state = fiber_state(fiber);
    inspection->awaited = inspect_fiber_awaited(fiber);
    inspection->holder = inspect_fiber_holder(fiber);
    add_frames(inspection, fiber_top(fiber), fiber->wait != NULL ? inspection->awaited : NULL);
}

static void take_if_fiber(Thread *self, Inspection *inspection, Object *thread) {
    KEEP(self, thread);
    safepoint_stop_world(&self->native);
    Fiber *fiber = fiber_of(thread);
    if (fiber != NULL)
        inspection_take_fiber(inspection, fiber);
    safepoint_resume_world(&self->native);
}

static void take_in_callback(NativeThread *target, void *inspection) {
    inspection_take_held(inspection, (Thread *)target);
}

bool inspection_take(Thread *self, Inspection *inspection, Object *thread) {
    Thread *target = java_thread_record(thread);
    if (target != NULL)
        safepoint_call(&self->native, &target->native, take_in_callback, inspection);
    else if (fiber_of(thread) != NULL)
        take_if_fiber(self, inspection, thread);
    return inspection->state != 0;
}

Array *inspection_stack_trace(Thread *self, const Inspection *inspection) {
    Class *class = known_class(&element_class);
    if (!class_initialize(self, class))
        return NULL;
    Array *elements = array_new_of(self, class, (int32_t)inspection_depth(inspection));
    KEEP(self, elements);
    for (size_t i = 0; i < inspection_depth(inspection) && self->exception == NULL; i++) {
        Object *element = object_new(self, class);
        if (element != NULL) {
            array_references(elements)[i] = element;
            backtrace_fill_element(self, element, inspection_frame(inspection, i));
        }
    }
    return self->exception == NULL ? elements : NULL;
}

void inspect_live_threads(RootList *threads) {
    ThreadSnapshot snapshot = thread_snapshot(NULL);
    for (size_t i = 0; i < snapshot.count; i++) {
        Object *thread = value_load(&((Thread *)snapshot.threads[i])->object, 'L').ref; /* It may be ending. */
        if (thread != NULL && java_thread_is_alive(thread) && !thread_library.is_virtual(thread))
            root_list_add(threads, thread);
    }
    thread_snapshot_free(snapshot);
}

static void add_if_owned(Object *synchronizer, void *pairs) {
    Object *owner = field_get(synchronizer, &owner_field).ref;
    if (owner != NULL) {
        root_list_add(pairs, owner);
        root_list_add(pairs, synchronizer);
    }
}

void inspect_synchronizers(Thread *self, RootList *pairs) {
    heap_visit_instances(self, known_class(&ownable_class), add_if_owned, pairs);
    inspect_sort_by_id(pairs, 2);
}

void inspect_synchronizers_of(const RootList *pairs, const Object *thread, RootList *owned) {
    Object **items = root_list_items(pairs);
    size_t i = inspect_search_by_id(pairs, 2, java_thread_id(thread));
    for (; i < root_list_length(pairs) && items[i] == thread; i += 2)
        root_list_add(owned, items[i + 1]);
}

static int compare_ids(const void *one, const void *other) {
    int64_t left = java_thread_id(*(Object *const *)one), right = java_thread_id(*(Object *const *)other);
    return (left > right) - (left < right);
}

void inspect_sort_by_id(RootList *rows, size_t width) {
    if (root_list_length(rows) > 0)
        qsort(root_list_items(rows), root_list_length(rows) / width, width * sizeof(Object *), compare_ids);
}

size_t inspect_search_by_id(const RootList *rows, size_t width, int64_t id) {
    size_t low = 0, high = root_list_length(rows) / width;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (java_thread_id(root_list_items(rows)[middle * width]) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low * width;
}
