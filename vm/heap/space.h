/* vm/heap/space.h: the heap's address range, and which parts of it are free.
 *
 *     base                          top              limit                 base + maximum
 *      | objects, garbage and gaps   |      free       |   reserved, not usable   |
 *
 *  1. Nothing walks the heap but by the marks, so garbage and the ends of buffers need not look like objects.
 *  2. space_claim takes a lock. The other functions need the world stopped. */
#pragma once

#include "vm/object.h"

enum { KILOBYTE = 1024, MEGABYTE = 1024 * KILOBYTE };
enum { WORD_SIZE = 8, BLOCK_WORDS = 64, BLOCK_SIZE = BLOCK_WORDS * WORD_SIZE };

/* The collector's notes on BLOCK_SIZE bytes of heap. They lie side by side so that forwarding costs one cache miss. */
typedef struct {
    uint64_t live;        /* A bit for each word of each marked object. */
    uint8_t *destination; /* Where the block's first live word goes. */
} Block;

/* Free memory below `top`, as there is under a pinned object. The record lies in the gap itself. */
typedef struct Gap {
    struct Gap *next;
    size_t size;
} Gap;

typedef struct {
    uint8_t *base, *top, *limit;
    size_t maximum;
    uint8_t *untouched; /* From here up, memory is as the kernel gave it: zero. */
    size_t used;        /* What the last collection kept, and all that was claimed since. */
    Gap *gaps;
    Block *blocks;
} Space;

extern Space space;

bool space_reserve(size_t maximum);
/* Moves `limit`, as far as `top` and `maximum` allow. False if the system has no memory for it. */
bool space_resize(size_t capacity);
/* Gives the thread a zeroed buffer of `least` bytes, and up to `spare` more. False if there is no room. */
bool space_claim(Thread *thread, size_t least, size_t spare);
void space_add_gap(uint8_t *start, uint8_t *end);
void space_measure(size_t *used, size_t *capacity); /* At any time. */

static inline size_t size_min(size_t one, size_t other) { return one < other ? one : other; }
static inline size_t size_max(size_t one, size_t other) { return one > other ? one : other; }

static inline size_t space_offset(const void *address) { return (uintptr_t)address - (uintptr_t)space.base; }
static inline bool space_contains(const void *address) { return space_offset(address) < space.maximum; }
static inline size_t space_block_count(void) { return (space_offset(space.top) + BLOCK_SIZE - 1) / BLOCK_SIZE; }
static inline Block *space_block(const void *address) { return &space.blocks[space_offset(address) / BLOCK_SIZE]; }
static inline unsigned space_bit(const void *address) { return (uintptr_t)address / WORD_SIZE % BLOCK_WORDS; }

static inline bool space_is_marked(const void *address) { return space_block(address)->live >> space_bit(address) & 1; }

/* The first marked word from `address` on, or `top` if there is none. */
static inline uint8_t *space_next_marked(uint8_t *address) {
    if (address >= space.top)
        return space.top;
    const Block *block = space_block(address), *last = space_block(space.top - 1);
    uint64_t marks = block->live & UINT64_MAX << space_bit(address);
    while (marks == 0) {
        if (block == last)
            return space.top;
        marks = (++block)->live;
    }
    return space.base + (block - space.blocks) * BLOCK_SIZE + (size_t)__builtin_ctzll(marks) * WORD_SIZE;
}
