/* vm/heap/mark.c: marking is a depth-first search with an explicit stack. Nearly all of its time goes in waiting for
 * memory, so an object that leaves the stack is prefetched and waits in a short queue, and is marked and scanned only
 * after that. */
#include "vm/heap/collector.h"

#include "vm/fibers/continuation.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUEUE_LENGTH = 8,
    SLICE_LENGTH = 256, /* A longer array is scanned a slice at a time, so that it cannot flood the stack. */
    FIRST_STACK_CAPACITY = 4096,
};

/* An object to mark, or, above the index at which to go on, a half-scanned array with SLICE_TAG added. */
typedef uintptr_t Task;
enum { SLICE_TAG = 1 };

static struct {
    Task *tasks;
    size_t depth, capacity;
    bool overflowed; /* A task was dropped for lack of memory. mark_finish makes up for it. */
} stack;

static size_t live_bytes;

bool mark_start(void) {
    stack.capacity = FIRST_STACK_CAPACITY;
    stack.tasks = malloc(stack.capacity * sizeof(Task));
    return stack.tasks != NULL;
}

static bool resize_stack(size_t capacity) {
    Task *tasks = realloc(stack.tasks, capacity * sizeof(Task));
    if (tasks == NULL)
        return false;
    stack.tasks = tasks;
    stack.capacity = capacity;
    return true;
}

static inline bool make_room(size_t count) {
    if (__builtin_expect(stack.capacity - stack.depth >= count, 1))
        return true;
    if (!stack.overflowed && resize_stack(stack.capacity * 2))
        return true;
    stack.overflowed = true;
    return false;
}

static inline void push(Object *object) {
    if (space_contains(object) && !space_is_marked(object) && make_room(1))
        stack.tasks[stack.depth++] = (Task)object;
}

void mark_object(Object *object) { push(object); }

static inline void mark_reference(Object **place) {
    if (__builtin_expect(stress_is_on, 0))
        stress_check_reference(place);
    push(*place);
}

static void mark_loader(Loader *loader) {
    if (loader == NULL || loader->marked)
        return;
    loader->marked = true;
    loader_visit_roots(loader, mark_reference);
}

static inline void mark_class(Class *class) {
    if (class != NULL && !class->home->marked)
        mark_loader(class->home);
}

static void scan_elements(Array *array, size_t start, size_t end) {
    for (size_t i = end; i > start; i--) /* Backwards, so that they leave the stack in order. */
        mark_reference(&array_references(array)[i - 1]);
}

static void scan_slice(Array *array, size_t start) {
    size_t end = size_min(start + SLICE_LENGTH, array->length);
    if (end < (size_t)array->length && make_room(2)) {
        stack.tasks[stack.depth++] = end;
        stack.tasks[stack.depth++] = (Task)array + SLICE_TAG;
    }
    scan_elements(array, start, end);
}

__attribute__((always_inline)) static inline void scan(Object *object) {
    Class *class = object->class;
    mark_class(class);
    const uint32_t *offsets = class->reference_offsets;
    for (uint32_t i = class->reference_count; i > 0; i--)
        mark_reference(object_at(object, offsets[i - 1]));
    if (class->shape <= SHAPE_PRIMITIVE_ARRAY)
        return;
    switch (class->shape) {
    case SHAPE_REFERENCE_ARRAY: scan_slice((Array *)object, 0); break;
    case SHAPE_MIRROR: mark_class(mirror_class(object)); break;
    case SHAPE_LOADER: mark_loader(loader_existing(object)); break;
    case SHAPE_SAVED_FRAMES: saved_frames_visit((Array *)object, mark_reference, mark_class); break;
    default: references_discover(object); break;
    }
}

static inline void set_marks(const Object *object, size_t size) {
    Block *block = space_block(object);
    unsigned first = space_bit(object);
    size_t end = first + size / WORD_SIZE;
    uint64_t bits = UINT64_MAX << first;
    for (; end > BLOCK_WORDS; end -= BLOCK_WORDS, block++) {
        block->live |= bits;
        bits = UINT64_MAX;
    }
    block->live |= bits & UINT64_MAX >> (BLOCK_WORDS - end);
}

static void drain(void) {
    Object *queue[QUEUE_LENGTH];
    size_t entered = 0, left = 0;
    while (stack.depth > 0 || left < entered) {
        if (stack.depth > 0 && entered - left < QUEUE_LENGTH) {
            Task task = stack.tasks[--stack.depth];
            if (task & SLICE_TAG) {
                scan_slice((Array *)(task - SLICE_TAG), stack.tasks[--stack.depth]);
            } else {
                __builtin_prefetch((uint8_t *)task + offsetof(Object, class));
                __builtin_prefetch((uint8_t *)task + 2 * sizeof(Object));
                queue[entered++ % QUEUE_LENGTH] = (Object *)task;
            }
            continue;
        }
        Object *object = queue[left++ % QUEUE_LENGTH];
        if (space_is_marked(object)) /* It was pushed twice. */
            continue;
        size_t size = size_in_heap(object);
        set_marks(object, size);
        live_bytes += size;
        scan(object);
    }
}

static void mark_roots(void) {
    for (Loader *loader = &boot_loader; loader != NULL; loader = loader->next)
        if (loader->marked)
            loader_visit_roots(loader, mark_reference);
    roots_visit_strong(mark_reference, mark_class);
    roots_visit_pins(mark_object);
}

Object *mark_next_object(Object *previous) {
    uint8_t *next = space_next_marked(previous != NULL ? object_at(previous, size_in_heap(previous)) : space.base);
    return next < space.top ? (Object *)next : NULL;
}

/* A dropped task was a reference from a root or a marked object, so looking at all of them again finds it. */
static void rescan(void) {
    mark_roots();
    for (Object *object = NULL; (object = mark_next_object(object)) != NULL;) {
        drain();
        scan(object);
    }
    drain();
}

void mark_finish(void) {
    drain();
    while (stack.overflowed) {
        stack.overflowed = false;
        rescan();
    }
}

size_t mark_heap(void) {
    memset(space.blocks, 0, space_block_count() * sizeof(Block));
    live_bytes = 0;
    for (Loader *loader = &boot_loader; loader != NULL; loader = loader->next)
        loader->marked = loader == &boot_loader;
    mark_roots();
    mark_finish();
    references_process();
    if (stack.capacity * sizeof(Task) > size_max(live_bytes / 8, MEGABYTE))
        resize_stack(FIRST_STACK_CAPACITY);
    return live_bytes;
}
