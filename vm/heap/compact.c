/* vm/heap/compact.c: sliding compaction. Two kinds of object stay where they are: those in the dense prefix, where so
 * little is garbage that moving would gain nothing, and all that start in the same block as a pinned one. */
#include "vm/heap/collector.h"

#include "vm/fibers/continuation.h"

#include <string.h>

static uint8_t *const STAYS = (uint8_t *)1; /* The destination of a pinned object's block. */

static uint8_t *moving_start; /* The end of the dense prefix. */
static size_t moving_size;    /* From there to `top`. */
static uint8_t *first_free;   /* Where the plan starts to put objects. */

static inline size_t bytes_in(uint64_t marks) {
#ifdef __x86_64__ /* Without -mpopcnt the builtin is a library call. */
    __asm__("popcnt %0, %0" : "+r"(marks) : : "cc");
    return marks * WORD_SIZE;
#else
    return (size_t)__builtin_popcountll(marks) * WORD_SIZE;
#endif
}

static size_t count_dense_blocks(size_t tolerated_waste) {
    size_t dense = 0, waste = 0;
    for (size_t i = 0, count = space_block_count(); i < count && waste <= tolerated_waste; i++) {
        if (space.blocks[i].live == UINT64_MAX)
            dense = i + 1;
        waste += bytes_in(~space.blocks[i].live);
    }
    return dense;
}

static void pin_block(Object *pinned) { space_block(pinned)->destination = STAYS; }

void compact_plan(uint8_t *destination, size_t tolerated_waste) {
    size_t dense = destination == space.base ? count_dense_blocks(tolerated_waste) : 0;
    first_free = destination;
    moving_start = space.base + dense * BLOCK_SIZE;
    moving_size = space.top - moving_start;
    roots_visit_pins(pin_block);

    destination += dense * BLOCK_SIZE;
    for (Block *block = space.blocks + dense, *end = space.blocks + space_block_count(); block < end; block++) {
        if (block->live == 0)
            continue;
        if (block->destination == STAYS) {
            destination = space.base + (block + 1 - space.blocks) * BLOCK_SIZE;
        } else {
            block->destination = destination;
            destination += bytes_in(block->live);
        }
    }
}

static inline bool may_move(const Object *object) { return (uintptr_t)object - (uintptr_t)moving_start < moving_size; }

static inline Object *new_address(Object *object) {
    const Block *block = space_block(object);
    if (block->destination == STAYS)
        return object;
    uint64_t marks_before = block->live & ~(UINT64_MAX << space_bit(object));
    return (Object *)(block->destination + bytes_in(marks_before));
}

static inline void update(Object **place) {
    if (may_move(*place))
        *place = new_address(*place);
}

void compact_update_root(Object **root) { update(root); }

void compact_update_weak_root(Object **root) {
    if (space_contains(*root) && !space_is_marked(*root))
        *root = NULL;
    update(root);
}

static inline void update_references(Object *object) {
    const Class *class = object->class;
    const uint32_t *offsets = class->reference_offsets;
    for (uint32_t i = 0, count = class->reference_count; i < count; i++)
        update(object_at(object, offsets[i]));
    if (class->shape <= SHAPE_PRIMITIVE_ARRAY)
        return;
    switch (class->shape) {
    case SHAPE_REFERENCE_ARRAY:
        for (int32_t i = 0, length = ((Array *)object)->length; i < length; i++)
            update(&array_references((Array *)object)[i]);
        break;
    case SHAPE_MIRROR:
    case SHAPE_LOADER: break;
    case SHAPE_SAVED_FRAMES: saved_frames_visit((Array *)object, compact_update_root, NULL); break;
    default: update(reference_referent(object)); break;
    }
}

/* Updates the live objects that follow each other from `start` with no garbage between, and returns their end. A run
 * keeps to one block, so all of it moves by the same distance, and it is still in the cache when it does. */
static uint8_t *update_run(uint8_t *start) {
    uint8_t *block_end = start + (size_t)(BLOCK_WORDS - space_bit(start)) * WORD_SIZE;
    uint64_t marks = space_block(start)->live;
    uint8_t *next = start;
    do {
        __builtin_prefetch(next + BLOCK_SIZE);
        update_references((Object *)next);
        next += size_in_heap((Object *)next);
    } while (next < block_end && (marks >> space_bit(next) & 1));
    return next;
}

void compact_move(void) {
    uint8_t *filled = first_free;
    space.gaps = NULL;
    for (uint8_t *start = space_next_marked(space.base); start < space.top;) {
        uint8_t *end = update_run(start);
        uint8_t *destination = may_move((Object *)start) ? (uint8_t *)new_address((Object *)start) : start;
        if (destination != start)
            memmove(destination, start, end - start);
        if (destination != filled)
            space_add_gap(filled, destination);
        filled = destination + (end - start);
        start = space_next_marked(end);
    }
    space.top = filled;
    if (space.untouched < filled)
        space.untouched = filled;
}
