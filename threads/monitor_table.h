/* threads/monitor_table.h: where monitors live. A lock word has room for an index but not for a pointer. Monitors
 * never move, and one that a lock word has named is freed only while the world is stopped. */
#pragma once

#include "threads/monitor.h"

Monitor *monitor_at(uint32_t index);
Monitor *monitor_create(LockWord *object, OwnerId owner, uint32_t count);
void monitor_discard(Monitor *monitor); /* One that no lock word has named. */

/* If the table has grown a lot since the last monitors_reclaim, stops the world for one. A program can inflate many
 * locks without allocating, and so without a collection. */
void monitors_reclaim_if_crowded(NativeThread *self);
