/* vm/schedule/sharing.h: which objects more than one thread can reach. A seeded schedule switches threads only at
 * those, so the work that a thread does on objects of its own costs the search nothing.
 *  1. An object is born private. It becomes shared, with all that it reaches, when it is stored in a static field or a
 *     shared object, or is started as a thread. It never becomes private again.
 *  2. What was there before the schedule began, or has survived a collection, counts as shared.
 *  3. Only the thread whose turn it is calls these, and none reaches a safepoint. */
#pragma once

#include "vm/thread.h"

void sharing_start(Thread *self);
bool sharing_is_shared(const Object *object);        /* False for NULL. */
bool sharing_is_from_start_up(const Object *shared); /* Forgotten at the first collection. */
void sharing_publish(Object *object);                /* May be NULL. */
