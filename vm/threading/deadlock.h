/* vm/threading/deadlock.h: finds threads that wait for each other in a cycle, and explains why.
 * A thread waits for another when only that one can end its wait: by releasing a monitor or an owned
 * java.util.concurrent lock, by ending, by finishing a class's initialiser, or by finishing the shutdown sequence. */
#pragma once

#include "vm/threading/root_list.h"

/* Each includes the one before it. The first two are ThreadMXBean's, and count timed waits too. */
typedef enum { DEADLOCK_MONITORS, DEADLOCK_LOCKS, DEADLOCK_ANY_WAIT } DeadlockScope;

enum { DEADLOCK_EXIT_STATUS = 70 }; /* Of --on-deadlock=halt. */

/* Stops the world and adds the java.lang.Thread of each thread that is in a cycle. */
void deadlock_find(Thread *self, DeadlockScope scope, RootList *threads);
/* With the world stopped: appends a report of each cycle, and returns how many there are. */
size_t deadlock_describe(Buffer *text);

/* Call about once a second, always on the same thread. Reports each new deadlock once, as --on-deadlock says. */
void deadlock_watch(NativeThread *self);
