/* threads/hang.h: finds cycles in a wait-for graph. A node is whatever the caller likes, a thread or a fiber. Each
 * waits for one other at most. Call it with the world stopped, so that the edges all hold at one moment. */
#pragma once

#include "threads/owner.h"

typedef struct {
    void **nodes;
    size_t count;
    void *(*waits_for)(void *node, void *context); /* NULL, or a node; one that is not listed counts as NULL. */
    /* cycle[i] waits for cycle[i + 1], and the last for the first, which is the one that comes earliest in `nodes`. */
    void (*found)(void **cycle, size_t length, void *context);
    void *context;
} WaitGraph;

size_t hang_find_cycles(const WaitGraph *graph); /* Returns how many. Takes O(n log n). */

/* The one who alone can end the thread's wait, if the wait is untimed and threads/ knows: a monitor's or a mutex's
 * holder, a joined thread, the thread that runs the shutdown. The VM adds the edges that need Java's knowledge. */
Owner hang_blocker(NativeThread *thread);
