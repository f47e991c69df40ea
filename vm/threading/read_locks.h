/* vm/threading/read_locks.h: whom a thread waits for at a ReentrantReadWriteLock that no writer owns. The first in the
 * lock's queue, a writer, waits for every reader, and the rest of the queue waits for the first. The lock does not list
 * its readers: each keeps its own count in a ThreadLocal. Call these with the world stopped. */
#pragma once

#include "vm/object.h"

/* The java.lang.Thread at the front of the queue, if `blocker` is such a lock and that thread wants to write. */
Object *read_lock_first_writer(const Object *blocker);
bool read_lock_is_held_by(const Object *lock, const Object *thread);
