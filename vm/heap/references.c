/* vm/heap/references.c: java.lang.ref. Marking passes over a Reference's referent and lists the Reference here instead,
 * linked through its own field `discovered`. The last of such a list points to itself, so the field also tells whether
 * it is listed. */
#include "vm/heap/collector.h"

#include "threads/seeded/schedule.h"
#include "vm/classes/known.h"

static KnownField referent_field = {.class = "java/lang/ref/Reference", .name = "referent"};
static KnownField discovered_field = {.class = "java/lang/ref/Reference", .name = "discovered"};
static KnownField next_field = {.class = "java/lang/ref/Reference", .name = "next"};
static KnownField timestamp_field = {.class = "java/lang/ref/SoftReference", .name = "timestamp"};
static KnownField clock_field = {.class = "java/lang/ref/SoftReference", .name = "clock"};

/* A soft reference that is not used lasts this long for each megabyte that the heap has to spare. */
enum { SOFT_MILLIS_PER_MEGABYTE = 1000 };

static Object *weak_list, *final_list, *phantom_list; /* The first has soft references too. */
static ClearingPolicy clearing;
static bool met_soft_reference;
static int64_t soft_lifetime, start_time;

static _Atomic(Object *) pending; /* Linked through `discovered` and ended by null, as Java expects. */
static Mutex pending_lock;
static Condition now_pending;
void (*references_on_pending)(Thread *self);

static Object **field_in(Object *reference, KnownField *field) {
    return object_at(reference, known_field(field)->offset);
}

Object **reference_referent(Object *reference) { return field_in(reference, &referent_field); }

void references_start(void) {
    start_time = clock_now();
    roots_add_variable((Object **)&pending);
}

void references_begin(ClearingPolicy policy, size_t last_live) {
    met_soft_reference = false;
    clearing = policy;
    soft_lifetime = (int64_t)((space.maximum - last_live) / MEGABYTE) * SOFT_MILLIS_PER_MEGABYTE;
}

/* SoftReference.get copies the clock, which each collection advances, to the timestamp. */
static bool soft_is_idle(Object *reference) {
    met_soft_reference = true;
    return clearing == CLEAR_ALL_SOFT ||
           field_get(NULL, &clock_field).j - field_get(reference, &timestamp_field).j > soft_lifetime;
}

/* NULL if the reference holds its referent strongly. */
static Object **list_for(Object *reference) {
    if (clearing == CLEAR_NONE)
        return NULL;
    switch (reference->class->shape) {
    case SHAPE_SOFT_REFERENCE: return soft_is_idle(reference) ? &weak_list : NULL;
    case SHAPE_FINAL_REFERENCE: return *field_in(reference, &next_field) == NULL ? &final_list : NULL;
    case SHAPE_PHANTOM_REFERENCE: return &phantom_list;
    default: return &weak_list;
    }
}

void references_discover(Object *reference) {
    Object *referent = *reference_referent(reference);
    if (referent == NULL || space_is_marked(referent))
        return;
    Object **list = list_for(reference);
    Object **link = field_in(reference, &discovered_field);
    if (list == NULL) {
        mark_object(referent);
    } else if (*link == NULL) {
        *link = *list != NULL ? *list : reference;
        *list = reference;
    }
}

/* Empties the list, and makes pending each reference whose referent is not marked. */
static void process(Object **list) {
    while (*list != NULL) {
        Object *reference = *list;
        Object **link = field_in(reference, &discovered_field);
        *list = *link != reference ? *link : NULL;
        *link = NULL;
        Object **referent = reference_referent(reference);
        if (space_is_marked(*referent))
            continue;
        if (reference->class->shape == SHAPE_FINAL_REFERENCE) {
            *field_in(reference, &next_field) = reference; /* Strong from now on, until the finalizer has run. */
            mark_object(*referent); /* Only pushed, so finalizable objects that reach each other all go at once. */
        } else {
            *referent = NULL;
        }
        *link = pending;
        pending = reference;
    }
}

void references_process(void) {
    Object *pending_before = pending;
    do { /* What the finalizable objects reach may include more references. */
        process(&weak_list);
        process(&final_list);
        mark_finish();
    } while (weak_list != NULL || final_list != NULL);
    process(&phantom_list);

    if (met_soft_reference && !schedule_is_on) /* A seeded run must not depend on how long start-up took. */
        field_set(NULL, &clock_field, slot_long((clock_now() - start_time) / NANOS_PER_MILLI));
    if (pending != pending_before)
        condition_broadcast(&now_pending);
}

bool references_are_pending(void) { return pending != NULL; }
Object *references_take_pending(void) { return atomic_exchange(&pending, NULL); }

/* The collector signals without the lock, which a stopped thread may hold. No signal is lost, because a waiter reaches
 * no safepoint between its test and joining the condition's queue. */
void references_await_pending(Thread *self) {
    mutex_lock(&self->native, &pending_lock);
    while (!references_are_pending())
        condition_wait(&self->native, &now_pending, &pending_lock, WAIT_FOREVER);
    mutex_unlock(&self->native, &pending_lock);
}
