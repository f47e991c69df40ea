/* vm/heap/collector.h: the steps of a collection, which all run with the world stopped. Outside this folder only
 * schedule/sharing.c looks here, since it counts on objects being laid out in order of age.
 *  1. Mark: set a bit for each word of each reachable object (mark.c), and clear the java.lang.ref references to the
 *     others (references.c).
 *  2. Plan: give each block its destination, by counting the bits before it (compact.c). An object's new address is
 *     then its block's destination plus the live words before it in that block, so no object holds a forwarding word.
 *  3. Update the roots (roots.c); then, in one pass, update each live object's references and slide it down.
 *  4. Choose the heap's new size (sizing.c).
 * Objects keep their order, so what was allocated together stays together. */
#pragma once

#include "vm/classes/loader.h"
#include "vm/heap/heap.h"
#include "vm/heap/roots.h"
#include "vm/heap/space.h"

/* collect.c */

typedef enum { CAUSE_ALLOCATION, CAUSE_LAST_RESORT, CAUSE_EXPLICIT, CAUSE_CLASSES, CAUSE_STRESS } CollectionCause;

void collect(Thread *self, CollectionCause cause); /* Stops the world itself. */
/* Stops the world itself, and makes a buffer as space_claim does. False if the heap is full. A later collection may
 * have emptied the buffer again by the time it returns. */
bool collect_and_claim(Thread *self, size_t least, size_t spare);
uint64_t collection_count(void);

/* roots.c */

/* All but the loaders' roots and the pins. `keep`, unless NULL, is told the class of each running method. */
void roots_visit_strong(RootVisitor visit, void (*keep)(Class *));
void roots_visit_weak(RootVisitor visit);
void roots_visit_pins(void (*visit)(Object *pinned));
bool roots_have_pins(void);

/* mark.c */

bool mark_start(void);
size_t mark_heap(void);           /* Returns the live bytes. */
void mark_object(Object *object); /* It and all that it reaches are marked by the next mark_finish. */
void mark_finish(void);
Object *mark_next_object(Object *previous); /* In order of address. NULL comes before the first and after the last. */

/* references.c */

typedef enum { CLEAR_NONE, CLEAR_USUAL, CLEAR_ALL_SOFT } ClearingPolicy;

void references_start(void);
void references_begin(ClearingPolicy policy, size_t last_live);
void references_discover(Object *reference); /* Marks its referent, or keeps it for references_process. */
void references_process(void);               /* When all that is strongly reachable is marked. */
Object **reference_referent(Object *reference);

/* compact.c */

/* Live objects are to go to `destination` and up. That is `base`, where those that have less than `tolerated_waste`
 * bytes of garbage below them stay put, or else `top`. */
void compact_plan(uint8_t *destination, size_t tolerated_waste);
void compact_update_root(Object **root);
void compact_update_weak_root(Object **root);
void compact_move(void);

/* sizing.c */

bool sizing_start(void);
/* After a collection that took from `began` until now, and that followed `allocated` bytes of allocation. */
void sizing_adjust(size_t allocated, size_t request, int64_t began);

/* stress.c */

extern bool stress_is_on;
bool stress_should_collect(Thread *self);
void stress_check_reference(Object **place);
uint8_t *stress_choose_destination(size_t live);
void stress_poison(uint8_t *destination, uint8_t *old_top);

/* Object sizes. */

static inline bool shape_has_length(Shape shape) {
    return shape == SHAPE_PRIMITIVE_ARRAY || shape == SHAPE_REFERENCE_ARRAY || shape == SHAPE_SAVED_FRAMES;
}

static inline size_t size_in_heap(const Object *object) {
    const Class *class = object->class;
    return shape_has_length(class->shape) ? array_size(class, ((const Array *)object)->length) : class->instance_size;
}
