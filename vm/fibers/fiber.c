#include "vm/fibers/fiber.h"

#include "threads/safepoint.h"
#include "vm/exceptions.h"
#include "vm/fibers/counts.h"
#include "vm/threading/java_thread.h"
#include <sys/mman.h>

enum { CACHE_LINE = 64, TALLY_COUNT = 16, KIND_LIMIT = 2 };

Fiber *fiber_table;
_Atomic OwnerId fiber_limit;

static KnownField id_field = {.class = "java/lang/Thread", .name = "vm_fiber"};
static LeafLock lock; /* Guards the table's growth, and `kinds`. */
static FiberKind *kinds[KIND_LIMIT];

/* Several, so that carriers seldom share a cache line. */
static struct {
    _Alignas(CACHE_LINE) _Atomic uint64_t switches;
    _Atomic uint64_t steals;
} tallies[TALLY_COUNT];

static OwnerId id_of(const Fiber *fiber) { return (OwnerId)(fiber - fiber_table); }

static void visit_fibers(RootVisitor visit) {
    for (Fiber *fiber = NULL; (fiber = fiber_next(fiber)) != NULL;)
        visit(&fiber->thread);
    for (size_t i = 0; i < KIND_LIMIT && kinds[i] != NULL; i++) {
        UnblockQueue *queue = &kinds[i]->unblocked;
        for (size_t offset = queue->taken; offset < queue->threads.length; offset += sizeof(Object *))
            visit((Object **)(queue->threads.data + offset));
    }
}

/* The table has room for every id, so records never move. Its pages cost nothing until they are used. */
static bool make_room(FiberKind *kind, OwnerId id) {
    if (fiber_table == NULL) {
        void *table = mmap(NULL, sizeof(Fiber) << OWNER_ID_BITS, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (table == MAP_FAILED)
            return false;
        fiber_table = table;
        roots_add_strong(visit_fibers);
    }
    kinds[kinds[0] != NULL && kinds[0] != kind] = kind;
    if (id >= fiber_limit)
        fiber_limit = id + 1;
    return true;
}

Fiber *fiber_register(Thread *self, FiberKind *kind, Object *thread) {
    OwnerId id = owner_create((Owner){.fiber = kind}); /* Not the record, whose place depends on the id. */
    leaf_lock(&lock);
    bool has_room = id != 0 && make_room(kind, id);
    leaf_unlock(&lock);
    if (!has_room) {
        if (id != 0)
            owner_destroy(id);
        throw_out_of_memory(self, "no room for another fiber");
        return NULL;
    }
    Fiber *fiber = &fiber_table[id];
    fiber->thread = thread;
    fiber->kind = kind;
    fiber->last_carrier = 0;
    field_set(thread, &id_field, slot_int((int32_t)id));
    return fiber;
}

void fiber_mount(Thread *self, Fiber *fiber) {
    atomic_store_explicit(&fiber->idle_ticks, 0, memory_order_relaxed);
    if (fiber->wait != NULL && !fiber_retry_monitor(self, fiber))
        return;
    self->fiber_base = continuation_enter(self, fiber->kind->continuation, true);
    if (self->fiber_base == NULL)
        return;
    self->fiber = fiber;
    owner_switch(&self->native, id_of(fiber));
    atomic_store_explicit(&fiber->mounted, true, memory_order_relaxed);

    OwnerId carrier = self->native.own_id;
    bool stolen = fiber->last_carrier != 0 && fiber->last_carrier != carrier;
    fiber->last_carrier = carrier;
    tallies[carrier % TALLY_COUNT].switches++;
    if (stolen)
        tallies[carrier % TALLY_COUNT].steals++;
    if (event_is_on(CATEGORY_FIBER))
        event_emit(EVENT_FIBER_MOUNT, fiber_event(fiber->thread, stolen ? "from another carrier" : NULL));
    if (fiber->wait != NULL)
        fiber_finish_monitor_wait(self, fiber);
}

void fiber_unmount(Thread *self, bool ended) {
    Fiber *fiber = self->fiber;
    if (event_is_on(CATEGORY_FIBER))
        event_emit(EVENT_FIBER_UNMOUNT, fiber_event(fiber->thread, ended                 ? "ended"
                                                                   : fiber->wait != NULL ? "for a monitor"
                                                                                         : NULL));
    self->fiber = NULL;
    self->fiber_base = NULL;
    owner_switch(&self->native, self->native.own_id);
    atomic_store_explicit(&fiber->mounted, false, memory_order_relaxed);
    if (ended) {
        field_set(fiber->thread, &id_field, slot_int(0));
        fiber->thread = NULL;
        owner_destroy(id_of(fiber));
    }
}

Fiber *fiber_of(const Object *thread) {
    int32_t id = field_get(thread, &id_field).i;
    return id != 0 ? &fiber_table[id] : NULL;
}

Fiber *fiber_next(Fiber *previous) {
    for (OwnerId id = previous != NULL ? id_of(previous) + 1 : 0; id < fiber_limit; id++)
        if (fiber_table[id].thread != NULL)
            return &fiber_table[id];
    return NULL;
}

Thread *fiber_carrier(const Fiber *fiber) {
    return fiber->mounted ? (Thread *)owner_find(fiber->last_carrier).thread : NULL;
}

uint32_t fiber_state(const Fiber *fiber) {
    Thread *carrier = fiber_carrier(fiber);
    return carrier != NULL ? thread_state(&carrier->native) : THREAD_ALIVE | fiber->kind->state(fiber->thread);
}

Frame fiber_top(const Fiber *fiber) {
    Thread *carrier = fiber_carrier(fiber);
    if (carrier != NULL)
        return stack_top(carrier);
    Array *frames = (Array *)field_get(fiber->kind->holder(fiber->thread), &fiber->kind->continuation->frames).ref;
    return frames != NULL ? saved_frames_top((SavedFrames *)frames->elements) : (Frame){0};
}

Event fiber_event(const Object *thread, const char *text) {
    return (Event){.subject = thread, .value = java_thread_id(thread), .text = text};
}

FiberCounts fiber_counts(Thread *self) {
    FiberCounts counts = {0};
    if (fiber_limit == 0)
        return counts;
    safepoint_stop_world(&self->native);
    for (Fiber *fiber = NULL; (fiber = fiber_next(fiber)) != NULL; counts.live++)
        counts.parked += (fiber_state(fiber) & (THREAD_WAITING | THREAD_BLOCKED_ON_MONITOR_ENTER)) != 0;
    for (size_t i = 0; i < TALLY_COUNT; i++) {
        counts.switches += tallies[i].switches;
        counts.steals += tallies[i].steals;
    }
    safepoint_resume_world(&self->native);
    counts.runnable = counts.live - counts.parked;
    return counts;
}
