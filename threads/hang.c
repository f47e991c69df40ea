#include "threads/hang.h"
#include "threads/memory.h"
#include "threads/monitor.h"

typedef struct Vertex {
    void *node;
    size_t position; /* In WaitGraph.nodes. */
    struct Vertex *next;
    size_t walk; /* The walk that reached it first, counted from 1. */
} Vertex;

static int compare_nodes(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Vertex *)left)->node, b = (uintptr_t)((const Vertex *)right)->node;
    return (a > b) - (a < b);
}

static Vertex *find_vertex(Vertex *vertices, size_t count, void *node) {
    return bsearch(&(Vertex){.node = node}, vertices, count, sizeof(Vertex), compare_nodes);
}

static void report_cycle(const WaitGraph *graph, Vertex *member) {
    size_t length = 1;
    Vertex *earliest = member;
    for (Vertex *vertex = member->next; vertex != member; vertex = vertex->next, length++)
        if (vertex->position < earliest->position)
            earliest = vertex;
    void **cycle = threads_allocate(length, sizeof(void *));
    for (size_t i = 0; i < length; i++, earliest = earliest->next)
        cycle[i] = earliest->node;
    graph->found(cycle, length, graph->context);
    free(cycle);
}

/* With one edge out of each node, a walk ends at a node that runs, joins an earlier walk, or meets itself. */
size_t hang_find_cycles(const WaitGraph *graph) {
    size_t count = graph->count, cycles = 0;
    Vertex *vertices = threads_allocate(count, sizeof(Vertex));
    for (size_t i = 0; i < count; i++)
        vertices[i] = (Vertex){.node = graph->nodes[i], .position = i};
    qsort(vertices, count, sizeof(Vertex), compare_nodes);

    for (size_t walk = 1; walk <= count; walk++) {
        Vertex *vertex = find_vertex(vertices, count, graph->nodes[walk - 1]);
        for (; vertex != NULL && vertex->walk == 0; vertex = vertex->next) {
            vertex->walk = walk;
            vertex->next = find_vertex(vertices, count, graph->waits_for(vertex->node, graph->context));
        }
        if (vertex != NULL && vertex->walk == walk) {
            report_cycle(graph, vertex);
            cycles++;
        }
    }
    free(vertices);
    return cycles;
}

Owner hang_blocker(NativeThread *thread) {
    void *subject = atomic_load(&thread->wait.subject);
    if (atomic_load(&thread->wait.deadline) != DEADLINE_NEVER)
        return (Owner){0};
    switch (atomic_load(&thread->wait.kind)) {
    case WAIT_MONITOR_ENTER: return owner_find(atomic_load(&((Monitor *)subject)->owner));
    case WAIT_MUTEX: {
        NativeThread *owner = atomic_load(&((Mutex *)subject)->owner);
        return (Owner){.thread = owner == thread ? NULL : owner}; /* It has been served, and has yet to wake. */
    }
    case WAIT_JOIN:
    case WAIT_SHUTDOWN: {
        NativeThread *awaited = subject;
        return (Owner){.thread = atomic_load(&awaited->state) & THREAD_ALIVE ? awaited : NULL};
    }
    default: return (Owner){0};
    }
}
