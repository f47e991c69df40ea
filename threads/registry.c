#include "threads/registry.h"
#include "threads/memory.h"

enum { FEWEST_ENDED_FOR_CLEANUP = 128 };

Registry registry;

void registry_add(NativeThread *thread) {
    list_append(&registry.live, &thread->link);
    thread->serial = ++registry.started;
    registry.non_daemons += !thread->daemon;
    if (registry.live.length > registry.peak)
        registry.peak = registry.live.length;
}

void registry_remove(NativeThread *thread) {
    list_remove(&registry.live, &thread->link);
    registry.non_daemons -= !thread->daemon;
    if (registry.non_daemons <= 1 && registry.last_thread_waiter != NULL)
        block_wake(registry.last_thread_waiter);
}

void registry_retire(NativeThread *thread) {
    atomic_store(&thread->state, THREAD_TERMINATED);
    list_append(&registry.ended, &thread->link);
    registry.newly_ended++;
}

/* A stop takes time in proportion to the live threads. Waiting for as many ended ones keeps each one's share fixed. */
bool registry_claim_cleanup(void) {
    leaf_lock(&registry.lock);
    bool due = registry.newly_ended >= FEWEST_ENDED_FOR_CLEANUP && registry.newly_ended >= registry.live.length;
    if (due)
        registry.newly_ended = 0;
    leaf_unlock(&registry.lock);
    return due;
}

void registry_free_ended(void) {
    for (Link *link = registry.ended.first, *next; link != NULL; link = next) {
        next = link->next;
        NativeThread *thread = (NativeThread *)link;
        if (atomic_load(&thread->references) == 0) {
            list_remove(&registry.ended, link);
            free(thread->signal_stack);
            thread_hooks.free_record(thread);
        }
    }
    registry.newly_ended = 0;
}

ThreadCounts thread_counts(void) {
    leaf_lock(&registry.lock);
    ThreadCounts counts = {registry.live.length, registry.non_daemons, registry.peak, registry.started};
    leaf_unlock(&registry.lock);
    return counts;
}

void thread_reset_peak(void) {
    leaf_lock(&registry.lock);
    registry.peak = registry.live.length;
    leaf_unlock(&registry.lock);
}

static bool is_in_group(const NativeThread *thread, const ThreadGroup *group) {
    const ThreadGroup *ancestor = thread->group;
    while (ancestor != NULL && ancestor != group)
        ancestor = ancestor->parent;
    return ancestor == group;
}

ThreadSnapshot thread_snapshot(const ThreadGroup *group) {
    leaf_lock(&registry.lock);
    ThreadSnapshot snapshot = {.threads = threads_allocate(registry.live.length, sizeof(NativeThread *))};
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread)) {
        if (is_in_group(thread, group)) {
            thread_retain(thread);
            snapshot.threads[snapshot.count++] = thread;
        }
    }
    leaf_unlock(&registry.lock);
    return snapshot;
}

void thread_snapshot_free(ThreadSnapshot snapshot) {
    for (size_t i = 0; i < snapshot.count; i++)
        thread_release(snapshot.threads[i]);
    free(snapshot.threads);
}
