#include "threads/monitor_table.h"
#include "threads/event.h"
#include "threads/lock_word.h"
#include "threads/memory.h"
#include "threads/safepoint.h"

enum { CHUNK_SIZE = 1024, MOST_CHUNKS = 128 * 1024, FEWEST_FOR_RECLAIM = 8 * CHUNK_SIZE };

typedef struct {
    Monitor monitor;
    Monitor *next_free;
} Entry;

static Entry *chunks[MOST_CHUNKS];

static struct {
    LeafLock lock;
    uint32_t end; /* Every index below it is in use or in the free list. */
    Monitor *first_free;
    _Atomic uint32_t created; /* Since the last reclaim. */
} table;

static uint32_t created_limit = FEWEST_FOR_RECLAIM; /* Changes only while the world is stopped. */

Monitor *monitor_at(uint32_t index) { return &chunks[index / CHUNK_SIZE][index % CHUNK_SIZE].monitor; }

static Monitor *take_monitor(void) {
    Monitor *monitor = table.first_free;
    if (monitor != NULL) {
        table.first_free = ((Entry *)monitor)->next_free;
        return monitor;
    }
    uint32_t chunk = table.end / CHUNK_SIZE;
    if (chunk == MOST_CHUNKS) {
        fputs("bobbin: too many monitors are in use at once\n", stderr);
        abort();
    }
    if (chunks[chunk] == NULL)
        chunks[chunk] = threads_allocate(CHUNK_SIZE, sizeof(Entry));
    monitor = monitor_at(table.end);
    monitor->index = table.end++;
    return monitor;
}

static void add_to_free_list(Monitor *monitor) {
    monitor->object = NULL;
    ((Entry *)monitor)->next_free = table.first_free;
    table.first_free = monitor;
}

Monitor *monitor_create(LockWord *object, OwnerId owner, uint32_t count) {
    leaf_lock(&table.lock);
    Monitor *monitor = take_monitor();
    leaf_unlock(&table.lock);
    table.created++;
    *monitor = (Monitor){.owner = owner, .count = count, .index = monitor->index, .object = object};
    return monitor;
}

void monitor_discard(Monitor *monitor) {
    leaf_lock(&table.lock);
    add_to_free_list(monitor);
    leaf_unlock(&table.lock);
}

static void deflate_if_idle(Monitor *monitor) {
    if (monitor->object == NULL || atomic_load(&monitor->owner) != 0 || monitor->users > 0)
        return;
    event_emit(EVENT_MONITOR_DEFLATE, (Event){.subject = monitor->object});
    atomic_store_explicit(monitor->object, LOCK_THIN_FREE, memory_order_relaxed); /* The resume orders it. */
    monitor->object = NULL;
    thread_statistics.deflations++;
}

/* Going downwards, it cuts off the unused tail and leaves the lowest index first in the free list. So the table
 * shrinks again after a burst. */
void monitors_reclaim(void) {
    table.first_free = NULL;
    for (uint32_t index = table.end; index-- > 0;) {
        Monitor *monitor = monitor_at(index);
        deflate_if_idle(monitor);
        if (monitor->object == NULL && index == table.end - 1)
            table.end--;
        else if (monitor->object == NULL)
            add_to_free_list(monitor);
    }
    for (uint32_t chunk = table.end / CHUNK_SIZE + 1; chunk < MOST_CHUNKS && chunks[chunk] != NULL; chunk++) {
        free(chunks[chunk]);
        chunks[chunk] = NULL;
    }
    table.created = 0;
    created_limit = table.end / 2 > FEWEST_FOR_RECLAIM ? table.end / 2 : FEWEST_FOR_RECLAIM; /* Pays for the sweep. */
}

void monitors_reclaim_if_crowded(NativeThread *self) {
    if (table.created < created_limit)
        return;
    safepoint_stop_world(self);
    if (table.created >= created_limit) /* Another thread may have come first. */
        monitors_reclaim();
    safepoint_resume_world(self);
}

void monitors_visit(void (*visit)(LockWord **object)) {
    for (uint32_t index = 0; index < table.end; index++) {
        Monitor *monitor = monitor_at(index);
        if (monitor->object != NULL)
            visit(&monitor->object);
    }
}
