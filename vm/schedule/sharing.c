#include "vm/schedule/sharing.h"

#include "vm/heap/collector.h"

#include <string.h>

static struct {
    const uint8_t *old_end; /* Every object below it is shared. */
    bool has_collected;     /* Until then, those are the objects that start-up made. */
    Buffer marks;           /* A bit for each word above it, as far as the last shared object. */
    Buffer pending;         /* Marked objects whose references have yet to be followed. */
    uint64_t collection;    /* The marks are for the addresses that this collection left. */
} sharing;

static void share_everything(void) {
    sharing.old_end = space.top;
    sharing.collection = collection_count();
    buffer_free(&sharing.marks);
}

void sharing_start(Thread *self) {
    self->allocation_top = self->allocation_end = NULL; /* Its buffer lies among the old objects. */
    share_everything();
}

static size_t word_of(const Object *object) { return (size_t)((const uint8_t *)object - sharing.old_end) / WORD_SIZE; }

bool sharing_is_shared(const Object *object) {
    if (sharing.collection != collection_count()) {
        share_everything();
        sharing.has_collected = true;
    }
    if ((const uint8_t *)object < sharing.old_end)
        return object != NULL;
    size_t word = word_of(object);
    return word / 8 < sharing.marks.length && (sharing.marks.data[word / 8] >> word % 8 & 1);
}

bool sharing_is_from_start_up(const Object *shared) {
    return !sharing.has_collected && (const uint8_t *)shared < sharing.old_end;
}

static void mark(Object *object) {
    if (object == NULL || sharing_is_shared(object))
        return;
    size_t word = word_of(object);
    if (word / 8 >= sharing.marks.length) {
        size_t missing = word / 8 + 1 - sharing.marks.length;
        memset(buffer_extend(&sharing.marks, missing), 0, missing);
    }
    sharing.marks.data[word / 8] |= (char)(1 << word % 8);
    buffer_append(&sharing.pending, &object, sizeof(Object *));
}

void sharing_publish(Object *object) {
    mark(object);
    while (sharing.pending.length > 0) {
        size_t rest = sharing.pending.length - sizeof(Object *);
        object = *(Object **)(sharing.pending.data + rest);
        buffer_truncate(&sharing.pending, rest);
        const Class *class = object->class;
        for (int32_t i = 0; class->shape == SHAPE_REFERENCE_ARRAY && i < ((Array *)object)->length; i++)
            mark(array_references((Array *)object)[i]);
        for (uint32_t i = 0; i < class->reference_count; i++)
            mark(*(Object **)object_at(object, class->reference_offsets[i]));
    }
}
