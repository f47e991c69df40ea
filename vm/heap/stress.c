/* --gc-stress. A reference that C keeps without a handle does harm only if a collection comes at that very place and
 * moves that very object. So under stress every allocation site collects, every object moves, and the old places are
 * poisoned. Marking checks each reference that it meets. */
#include "vm/heap/collector.h"

#include "vm/exceptions.h"
#include "vm/options.h"

#include <string.h>

enum {
    POISON = 0xdb,
    SITE_BITS = 16,
    SITE_PERIOD = 4096,
    MARCH_LENGTH = 16 * MEGABYTE, /* How far the objects move up before they go back to the base. */
};
static const uintptr_t POISON_WORD = UINTPTR_MAX / 0xff * POISON;

bool stress_is_on;
static _Atomic uint32_t site_visits[1 << SITE_BITS];

void heap_begin_stress(void) {
    if (!vm_options.gc_stress)
        return;
    stress_is_on = true;
    collect(thread_self(), CAUSE_STRESS); /* It empties the buffers, and from now on each holds one object. */
}

/* A site is an instruction together with a depth of the C stack, which tells the allocations of one native apart.
 * It collects at its 1st, 2nd, 4th, 16th, 64th... visit, and then at a steady rate: a loop soon shows nothing new. */
bool stress_should_collect(Thread *self) {
    uint64_t depth = (uintptr_t)__builtin_frame_address(0) - self->c_stack_limit;
    uint64_t site = ((uintptr_t)self->ip ^ depth << 32) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SITE_BITS);
    uint32_t visit = ++site_visits[site];
    bool power_of_four = (visit & (visit - 1)) == 0 && (visit & 0x55555555) != 0;
    return visit == 2 || power_of_four || visit % SITE_PERIOD == 0;
}

static bool looks_like_object(const Object *object) {
    if ((uintptr_t)object % WORD_SIZE != 0 || (const uint8_t *)(object + 1) > space.top)
        return false;
    const Class *class = object->class;
    if ((uintptr_t) class < 4 * KILOBYTE || (uintptr_t) class >> 48 != 0 || space_contains(class))
        return false;
    return size_in_heap(object) <= (size_t)(space.top - (const uint8_t *)object);
}

void stress_check_reference(Object **place) {
    if ((uintptr_t)*place != POISON_WORD && (!space_contains(*place) || looks_like_object(*place)))
        return;
    vm_abort("heap check: the %s at %p holds %p, which is not an object; a reference was kept across a safepoint "
             "without a handle",
             space_contains(place) ? "field" : "root", (void *)place, (void *)*place);
}

uint8_t *stress_choose_destination(size_t live) {
    size_t end = space_offset(space.top) + live;
    if (roots_have_pins() || end > size_min(MARCH_LENGTH + 2 * live, space.maximum / 2))
        return space.base;
    return end <= space_offset(space.limit) || space_resize(end) ? space.top : space.base;
}

void stress_poison(uint8_t *destination, uint8_t *old_top) {
    static size_t old_bottom; /* All below it is poisoned already. */
    size_t start = destination == space.base ? size_max(old_bottom, space_offset(space.top)) : old_bottom;
    if (start < space_offset(old_top))
        memset(space.base + start, POISON, space_offset(old_top) - start);
    old_bottom = space_offset(destination);
}
