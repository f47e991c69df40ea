/* vm/heap/heap.h: allocation, and what the rest of the VM needs of the collector, with roots.h.
 *  1. The collector is precise, moving and stop-the-world. It runs inside any function here that takes a Thread,
 *     except the heap_try ones, or while a thread is at a safepoint or in a safe region.
 *  2. Each thread bumps a pointer through its own zeroed buffer, with no lock. A collection empties the buffers. */
#pragma once

#include "vm/classes/class.h"

bool heap_start(void);        /* Reserves the heap as vm_options say. False, with errno, if there is no room. */
void heap_begin_stress(void); /* At `main`: from here --gc-stress collects at every allocation site. */

/* `size` is a multiple of 8. NULL if the buffer is too small. */
static inline Object *heap_try_allocate(Thread *self, Class *class, size_t size) {
    uint8_t *start = self->allocation_top;
    if (__builtin_expect(size > (size_t)(self->allocation_end - start), 0))
        return NULL;
    self->allocation_top = start + size;
    ((Object *)start)->class = class;
    return (Object *)start;
}

static inline size_t array_size(const Class *class, size_t length) {
    return (sizeof(Array) + (length << class->element_shift) + 7) & ~(size_t)7;
}

/* A negative length looks huge, and fails. */
static inline Array *heap_try_allocate_array(Thread *self, Class *class, int32_t length) {
    Array *array = (Array *)heap_try_allocate(self, class, array_size(class, (uint32_t)length));
    if (array != NULL)
        array->length = length;
    return length >= 0 ? array : NULL;
}

/* These throw OutOfMemoryError. object_new registers a finalizer, but neither initialises the class nor constructs. */
Object *object_new(Thread *self, Class *class);
Object *object_clone(Thread *self, Object *original);
Array *array_new(Thread *self, Class *array_class, int32_t length); /* Also NegativeArraySizeException. */
Array *array_new_of(Thread *self, Class *component, int32_t length);
Array *array_new_multiple(Thread *self, Class *array_class, int dimensions, const int32_t *lengths);
Array *array_new_bytes(Thread *self, const void *bytes, size_t length); /* Copies from outside the heap. */

int32_t object_identity_hash(Thread *self, Object *object); /* Reaches no safepoint. */

void heap_collect(Thread *self); /* System.gc() */
/* Counts memory outside the heap that only a collection can give back, and collects when there is much of it. */
void heap_charge_for_class(Thread *self, size_t bytes);

/* Visits each reachable instance of `class` or a subclass. The caller has stopped the world. Nothing moves. */
void heap_visit_instances(Thread *self, Class *class, void (*visit)(Object *object, void *context), void *context);

/* A pinned object stays alive and in place, so native code may use its address. Pins nest. They reach no safepoint. */
void heap_pin(Object *object);
void heap_unpin(Object *object);

typedef struct {
    size_t used, committed, maximum; /* Bytes. */
    size_t peak, survived;           /* The most used since heap_reset_peak, and what the last collection left. */
    uint64_t collections, pause_nanoseconds, longest_pause_nanoseconds, unloaded_classes;
} HeapUsage;

HeapUsage heap_usage(void);
void heap_reset_peak(void);
double heap_uptime(void); /* Seconds since heap_start, with which the lines of -verbose begin. */

/* The references that collections have cleared, linked through `discovered`, for Java's Reference Handler. */
bool references_are_pending(void);
Object *references_take_pending(void);
void references_await_pending(Thread *self);
/* Called, if set, by the collecting thread after each collection that leaves references pending. It may reach a
 * safepoint, but must neither allocate nor throw: it is how the reference threads are started on first need. */
extern void (*references_on_pending)(Thread *self);
