#include "classfile/arena.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 8, FIRST_CAPACITY = 1024, LARGEST_CAPACITY = 512 * 1024, HUGE_PAGE = 2 * 1024 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t capacity;
    _Atomic size_t used; /* Passes `capacity` when a request does not fit; the chunk is then full for good. */
    char bytes[];
} ArenaChunk;

static Arena shared = {.permanent = true};

void *allocation_checked(void *memory) {
    if (memory == NULL) {
        fputs("bobbin: out of memory outside the Java heap\n", stderr);
        abort();
    }
    return memory;
}

static ArenaChunk *allocate_chunk(const ArenaChunk *older, size_t least) {
    size_t capacity = older != NULL ? 2 * older->capacity : FIRST_CAPACITY;
    if (capacity > LARGEST_CAPACITY)
        capacity = LARGEST_CAPACITY;
    if (capacity < least)
        capacity = least;
    ArenaChunk *chunk = allocation_checked(calloc(1, sizeof(ArenaChunk) + capacity));
    chunk->capacity = capacity;
    return chunk;
}

/* A huge page costs as much as 20 of the 512 page faults that it saves, but the newest is half empty on average. That
 * is a good trade during start-up, when faults would take a quarter of the time, and again once the waste is a small
 * share. */
static bool prefers_huge_pages(size_t already_mapped) {
    enum { START_UP = 5 * HUGE_PAGE, LARGE = 10 * HUGE_PAGE };
    return already_mapped < START_UP || already_mapped >= LARGE;
}

static ArenaChunk *map_chunk(size_t least) {
    static _Atomic size_t mapped;
    size_t size = (sizeof(ArenaChunk) + least + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    char *mapping = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    allocation_checked(mapping != MAP_FAILED ? mapping : NULL);
    size_t skipped = -(uintptr_t)mapping % HUGE_PAGE;
    munmap(mapping, skipped);
    munmap(mapping + skipped + size, HUGE_PAGE - skipped);
    ArenaChunk *chunk = (ArenaChunk *)(mapping + skipped);
    madvise(chunk, size, prefers_huge_pages(atomic_fetch_add(&mapped, size)) ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    chunk->capacity = size - sizeof(ArenaChunk);
    return chunk;
}

static void free_chunk(const Arena *arena, ArenaChunk *chunk) {
    if (arena->permanent)
        munmap(chunk, sizeof(ArenaChunk) + chunk->capacity);
    else
        free(chunk);
}

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (arena->permanent)
        arena = &shared;
    /* Pairs with the exchange below, so that another thread's new chunk is seen zeroed and filled in. */
    ArenaChunk *chunk = __atomic_load_n(&arena->current, __ATOMIC_ACQUIRE);
    for (;;) {
        if (chunk != NULL) {
            size_t start = atomic_fetch_add_explicit(&chunk->used, size, memory_order_relaxed);
            if (start + size <= chunk->capacity)
                return chunk->bytes + start;
        }
        ArenaChunk *fresh = arena->permanent ? map_chunk(size) : allocate_chunk(chunk, size);
        fresh->older = chunk;
        atomic_init(&fresh->used, size);
        if (__atomic_compare_exchange_n(&arena->current, &chunk, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
            return fresh->bytes;
        free_chunk(arena, fresh); /* Another thread added one first, and `chunk` is now that one. */
    }
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size != 0 ? memcpy(copy, bytes, size) : copy;
}

void arena_free(Arena *arena) {
    ArenaChunk *chunk = arena->current;
    arena->current = NULL;
    while (chunk != NULL) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}
