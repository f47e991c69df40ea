#include "vm/heap/space.h"

#include "threads/clock.h"
#include "threads/leaf_lock.h"
#include "vm/thread.h"

#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 * MEGABYTE,
    SMALL_PAGE_PREFIX = 2 * HUGE_PAGE, /* A short program stays below this, and pays only for what it touches. */
    SMALLEST_GAP = 64 * KILOBYTE,
};

Space space;
static LeafLock lock;

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }
static size_t table_size(size_t heap_size) { return round_up(heap_size / BLOCK_SIZE * sizeof(Block), HUGE_PAGE); }

static void prefer_huge_pages(void *start, size_t size) {
    if (size > SMALL_PAGE_PREFIX)
        madvise((uint8_t *)start + SMALL_PAGE_PREFIX, size - SMALL_PAGE_PREFIX, MADV_HUGEPAGE);
}

bool space_reserve(size_t maximum) {
    maximum = round_up(size_min(maximum, SIZE_MAX / 2), MEGABYTE);
    size_t table = table_size(maximum);
    /* A seeded run asks for a fixed place, so that an object has the same address in each replay. */
    void *wish = clock_is_virtual ? (void *)((uintptr_t)1 << 36) : NULL;
    void *mapping =
        mmap(wish, HUGE_PAGE + table + maximum, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    uint8_t *start = (uint8_t *)mapping + -(uintptr_t)mapping % HUGE_PAGE;
    uint8_t *base = start + table;
    space = (Space){
        .base = base, .top = base, .limit = base, .untouched = base, .maximum = maximum, .blocks = (Block *)start};
    prefer_huge_pages(start, table);
    prefer_huge_pages(base, maximum);
    return true;
}

/* Changes how much of a reserved range is usable. What it gives up goes back to the system. */
static bool commit(void *start, size_t old_size, size_t new_size) {
    if (new_size >= old_size)
        return mprotect((uint8_t *)start + old_size, new_size - old_size, PROT_READ | PROT_WRITE) == 0;
    madvise((uint8_t *)start + new_size, old_size - new_size, MADV_DONTNEED);
    mprotect((uint8_t *)start + new_size, old_size - new_size, PROT_NONE);
    return true;
}

bool space_resize(size_t capacity) {
    size_t old = space_offset(space.limit);
    capacity = round_up(size_min(size_max(capacity, space_offset(space.top)), space.maximum), MEGABYTE);
    if (!commit(space.blocks, table_size(old), table_size(capacity)) || !commit(space.base, old, capacity))
        return false;
    leaf_lock(&lock);
    space.limit = space.base + capacity;
    if (space.untouched > space.limit)
        space.untouched = space.limit;
    leaf_unlock(&lock);
    return true;
}

void space_add_gap(uint8_t *start, uint8_t *end) {
    if (end - start < SMALLEST_GAP)
        return;
    Gap *gap = (Gap *)start;
    *gap = (Gap){.next = space.gaps, .size = end - start};
    space.gaps = gap;
}

typedef struct {
    uint8_t *start; /* NULL if there was no room. */
    size_t size;
    size_t dirty; /* This many bytes at the start may not be zero. */
} Claim;

/* Takes the end of a gap, so that its record can stay where it is. */
static Claim claim_from_gap(size_t least, size_t spare) {
    for (Gap **link = &space.gaps; *link != NULL; link = &(*link)->next) {
        Gap *gap = *link;
        if (gap->size < least)
            continue;
        size_t size = size_min(least + spare, gap->size);
        gap->size -= size;
        if (gap->size < KILOBYTE)
            *link = gap->next;
        return (Claim){(uint8_t *)gap + gap->size, size, size};
    }
    return (Claim){0};
}

static Claim claim_from_top(size_t least, size_t spare) {
    size_t room = space.limit - space.top;
    if (room < least)
        return (Claim){0};
    Claim claim = {.start = space.top, .size = size_min(least + spare, room)};
    claim.dirty = size_min(claim.size, space.untouched - space.top);
    space.top += claim.size;
    if (space.untouched < space.top)
        space.untouched = space.top;
    return claim;
}

bool space_claim(Thread *thread, size_t least, size_t spare) {
    leaf_lock(&lock);
    if (thread->allocation_end == space.top) { /* The rest of the old buffer need not be lost. */
        space.used -= thread->allocation_end - thread->allocation_top;
        space.top = thread->allocation_top;
    }
    Claim claim = claim_from_gap(least, spare);
    if (claim.start == NULL)
        claim = claim_from_top(least, spare);
    space.used += claim.size;
    leaf_unlock(&lock);

    thread->allocation_top = thread->allocation_end = claim.start;
    if (claim.start == NULL)
        return false;
    memset(claim.start, 0, claim.dirty); /* Now, and not in the pause: it leaves the buffer in this core's cache. */
    thread->allocation_end += claim.size;
    return true;
}

void space_measure(size_t *used, size_t *capacity) {
    leaf_lock(&lock);
    *used = space.used;
    *capacity = space_offset(space.limit);
    leaf_unlock(&lock);
}
