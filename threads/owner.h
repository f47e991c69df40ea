/* threads/owner.h: the small numbers by which locks name their holders. Each thread has one. So can a fiber, which
 * takes its locks along to another carrier. A number is reused, so its owner must hold no lock when it gives it up. */
#pragma once

#include "threads/thread.h"

enum { OWNER_ID_BITS = 23 };

/* At most one of the two is set. */
typedef struct {
    NativeThread *thread;
    void *fiber; /* Whatever the VM passed. */
} Owner;

OwnerId owner_create(Owner owner); /* Zero if none is left. */
void owner_destroy(OwnerId id);
Owner owner_find(OwnerId id);

/* From now on `self` locks as `id`: a fiber's, or self->own_id to be itself again. Fibers reserve no locks. */
void owner_switch(NativeThread *self, OwnerId id);

/* For revocation. Returns the thread that has `id`; if none does, runs `action` while none can get it. */
NativeThread *owner_thread_or_else(OwnerId id, void (*action)(OwnerId id, void *argument), void *argument);
