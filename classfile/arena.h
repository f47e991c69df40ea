/* classfile/arena.h: memory that is handed out piece by piece and freed all at once.
 * A zeroed Arena is ready for use. Its chunks start small and grow, so an arena per class loader is cheap. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* The newest chunk, which links to the older ones. It is accessed atomically, but not declared _Atomic, because
     * clang 14 would then refuse `= {0}`. */
    struct ArenaChunk *current;
    bool permanent; /* It will never be freed, so its pieces come from huge pages that all such arenas share. */
} Arena;

/* Zeroed memory, aligned to 8 bytes. Safe from any thread, and takes no lock. */
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);

/* Frees every piece and leaves the arena empty. No other thread may be using it. */
void arena_free(Arena *arena);

/* Returns its argument, the result of malloc or its kin. If that is NULL, ends the process with a message. */
void *allocation_checked(void *memory);
