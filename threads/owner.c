#include "threads/owner.h"
#include "threads/lock_word.h"
#include <stdlib.h>

typedef struct {
    Owner owner;
    OwnerId next_free;
} Entry;

static struct {
    LeafLock lock;
    Entry *entries; /* Indexed by id. */
    OwnerId highest, capacity, first_free;
} table;

static OwnerId take_id(void) {
    OwnerId id = table.first_free;
    if (id != 0) {
        table.first_free = table.entries[id].next_free;
        return id;
    }
    if (table.highest + 1 >= table.capacity) {
        OwnerId capacity = table.capacity == 0 ? 64 : 2 * table.capacity;
        Entry *entries = capacity > 1 << OWNER_ID_BITS ? NULL : realloc(table.entries, capacity * sizeof(Entry));
        if (entries == NULL)
            return 0;
        table.entries = entries;
        table.capacity = capacity;
    }
    return ++table.highest;
}

OwnerId owner_create(Owner owner) {
    leaf_lock(&table.lock);
    OwnerId id = take_id();
    if (id != 0)
        table.entries[id].owner = owner;
    leaf_unlock(&table.lock);
    return id;
}

/* Words may stay reserved for the id. They pass to the next thread that gets it, and the lock orders the two. */
void owner_destroy(OwnerId id) {
    leaf_lock(&table.lock);
    table.entries[id] = (Entry){.next_free = table.first_free};
    table.first_free = id;
    leaf_unlock(&table.lock);
}

Owner owner_find(OwnerId id) {
    leaf_lock(&table.lock);
    Owner owner = id != 0 && id <= table.highest ? table.entries[id].owner : (Owner){0};
    leaf_unlock(&table.lock);
    return owner;
}

void owner_switch(NativeThread *self, OwnerId id) {
    static const uint32_t MATCHES_NO_WORD = 3U << LOCK_TAG_SHIFT;
    self->owner_id = id;
    self->reserved_word = id == self->own_id ? id << LOCK_COUNT_BITS : MATCHES_NO_WORD;
}

NativeThread *owner_thread_or_else(OwnerId id, void (*action)(OwnerId id, void *argument), void *argument) {
    leaf_lock(&table.lock);
    NativeThread *thread = table.entries[id].owner.thread;
    if (thread == NULL)
        action(id, argument);
    leaf_unlock(&table.lock);
    return thread;
}
