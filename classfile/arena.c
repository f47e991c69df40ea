#include "classfile/arena.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CAPACITY = 1024, LARGEST_CAPACITY = 512 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t capacity;
    _Atomic size_t used; /* Passes `capacity` when a request does not fit; the chunk is then full for good. */
    char bytes[];
} ArenaChunk;

void *allocation_checked(void *memory) {
    if (memory == NULL) {
        fputs("bobbin: out of memory outside the Java heap\n", stderr);
        abort();
    }
    return memory;
}

static ArenaChunk *new_chunk(ArenaChunk *older, size_t first_piece) {
    size_t capacity = older != NULL ? 2 * older->capacity : FIRST_CAPACITY;
    if (capacity > LARGEST_CAPACITY)
        capacity = LARGEST_CAPACITY;
    if (capacity < first_piece)
        capacity = first_piece;
    ArenaChunk *chunk = allocation_checked(calloc(1, sizeof(ArenaChunk) + capacity));
    chunk->older = older;
    chunk->capacity = capacity;
    atomic_init(&chunk->used, first_piece);
    return chunk;
}

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    /* Pairs with the exchange below, so that another thread's new chunk is seen zeroed and filled in. */
    ArenaChunk *chunk = __atomic_load_n(&arena->current, __ATOMIC_ACQUIRE);
    for (;;) {
        if (chunk != NULL) {
            size_t start = atomic_fetch_add_explicit(&chunk->used, size, memory_order_relaxed);
            if (start + size <= chunk->capacity)
                return chunk->bytes + start;
        }
        ArenaChunk *fresh = new_chunk(chunk, size);
        if (__atomic_compare_exchange_n(&arena->current, &chunk, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
            return fresh->bytes;
        free(fresh); /* Another thread added one first, and `chunk` is now that one. */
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
