/* vm/threading/conditions.h: a java.util.concurrent Condition moves a signalled waiter to its lock's queue without
 * waking it. The waiter still names the Condition as its blocker, although it is now the lock that it waits for. */
#pragma once

#include "vm/interpreter/stack.h"

/* For a held thread that is parked with `blocker`: the lock if it is such a waiter, else NULL. Reaches no safepoint. */
Object *condition_awaited_lock(const Object *blocker, Frame top);
