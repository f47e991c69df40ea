#include "threads/monitor.h"
#include "threads/event.h"
#include "threads/interrupt.h"
#include "threads/safepoint.h"
#include "threads/seeded/schedule.h"

enum { FEWEST_PAUSES = 4, MOST_PAUSES = 256 };

/* Each look at a lock takes its cache line away from the holder, so the looks grow further apart. */
bool monitor_back_off(NativeThread *self, int *pauses) {
    *pauses = *pauses == 0 ? FEWEST_PAUSES : 2 * *pauses;
    if (*pauses > MOST_PAUSES || schedule_is_on || !spinning_can_help() || safepoint_is_requested(self))
        return false;
    spin_pause(*pauses);
    return true;
}

static bool try_acquire(Monitor *monitor, OwnerId owner_id, uint32_t count) {
    OwnerId nobody = 0;
    if (atomic_load(&monitor->owner) != 0 || !atomic_compare_exchange_strong(&monitor->owner, &nobody, owner_id))
        return false;
    atomic_store_explicit(&monitor->count, count, memory_order_relaxed);
    return true;
}

/* The functions from here to wake_heir need monitor->lock. */

/* A fiber will not do as the heir while a thread is queued: it may need that very thread as its carrier. */
static bool lacks_heir(const Monitor *monitor) {
    if (monitor->heir == NULL)
        return monitor->entry_queue.first != NULL;
    return monitor->heir->thread == NULL && monitor->queued_threads > 0;
}

/* A waiter stores `needs_heir`, then loads `owner`; a releaser stores `owner`, then loads `needs_heir`. All four are
 * seq_cst, so either the waiter gets the monitor or the releaser wakes one. */
static void update_needs_heir(Monitor *monitor) {
    bool needs_heir = lacks_heir(monitor);
    if (atomic_load(&monitor->needs_heir) != needs_heir)
        atomic_store(&monitor->needs_heir, needs_heir);
}

static void move_waiter(Monitor *monitor, Waiter *waiter, WaiterPlace to) {
    WaiterPlace from = atomic_load_explicit(&waiter->place, memory_order_relaxed);
    if (from == to)
        return;
    if (from == WAITER_IN_WAIT_SET)
        list_remove(&monitor->wait_set, &waiter->link);
    else if (from == WAITER_IN_ENTRY_QUEUE)
        list_remove(&monitor->entry_queue, &waiter->link);

    if (to == WAITER_IN_WAIT_SET)
        list_append(&monitor->wait_set, &waiter->link);
    else if (to == WAITER_IN_ENTRY_QUEUE) /* One that was woken in vain keeps its place at the front. */
        list_insert_before(&monitor->entry_queue, from == WAITER_WOKEN ? monitor->entry_queue.first : NULL,
                           &waiter->link);
    if (waiter->thread != NULL)
        monitor->queued_threads += (to == WAITER_IN_ENTRY_QUEUE) - (from == WAITER_IN_ENTRY_QUEUE);
    monitor->users += (from == WAITER_IDLE) - (to == WAITER_IDLE);
    atomic_store_explicit(&waiter->place, to, memory_order_release);
}

/* The one that has waited longest, unless a seed chooses. */
static Waiter *choose_waiter(const List *list) {
    Link *link = list->first;
    for (uint64_t skip = schedule_is_on ? schedule_choose(list->length) : 0; skip > 0; skip--)
        link = link->next;
    return (Waiter *)link;
}

static Event event_about(Monitor *monitor, Waiter *waiter) {
    return (Event){.subject = monitor->object, .peer = waiter->thread, .value = waiter->owner_id};
}

/* Returns the heir's thread, if it chose one that the caller must wake. */
static NativeThread *choose_heir(Monitor *monitor) {
    while (lacks_heir(monitor)) {
        Waiter *waiter = choose_waiter(&monitor->entry_queue);
        move_waiter(monitor, waiter, WAITER_WOKEN);
        if (waiter->thread != NULL && (atomic_load(&waiter->thread->requests) & REQUEST_SUSPEND)) {
            block_wake(waiter->thread); /* It will try when it is resumed. The others must not wait for that. */
            continue;
        }
        monitor->heir = waiter;
        event_emit(EVENT_MONITOR_HAND_OVER, event_about(monitor, waiter));
        if (waiter->thread != NULL)
            return waiter->thread;
        waiter->wake(waiter, WAKE_RETRY);
    }
    return NULL;
}

static void wake_heir(Monitor *monitor) {
    leaf_lock(&monitor->lock);
    NativeThread *heir = choose_heir(monitor);
    update_needs_heir(monitor);
    leaf_unlock(&monitor->lock);
    if (heir != NULL)
        block_wake(heir); /* After the unlock, since the heir wants that lock first of all. */
}

static void release(Monitor *monitor) {
    atomic_store(&monitor->owner, 0);
    if (atomic_load(&monitor->needs_heir))
        wake_heir(monitor);
}

void monitor_exit(NativeThread *self, Monitor *monitor) {
    uint32_t count = atomic_load_explicit(&monitor->count, memory_order_relaxed) - 1;
    atomic_store_explicit(&monitor->count, count, memory_order_relaxed);
    if (count == 0)
        release(monitor);
}

static void enqueue(NativeThread *self, Monitor *monitor, Waiter *waiter, uint32_t count, WaiterPlace place) {
    leaf_lock(&monitor->lock);
    waiter->monitor = monitor;
    waiter->owner_id = self->owner_id;
    waiter->count = count;
    waiter->notified = false;
    move_waiter(monitor, waiter, place);
    leaf_unlock(&monitor->lock);
}

bool monitor_enter_or_queue(NativeThread *self, Monitor *monitor, Waiter *waiter) {
    if (atomic_load_explicit(&monitor->owner, memory_order_relaxed) == self->owner_id) {
        uint32_t count = atomic_load_explicit(&monitor->count, memory_order_relaxed);
        atomic_store_explicit(&monitor->count, count + 1, memory_order_relaxed);
        return true;
    }
    int pauses = 0;
    do {
        if (try_acquire(monitor, self->owner_id, 1))
            return true;
    } while (monitor_back_off(self, &pauses));

    event_emit(EVENT_MONITOR_CONTEND, (Event){.subject = monitor->object, .value = atomic_load(&monitor->owner)});
    /* Not yet in the queue, where a fiber could be told to retry although it then gets the monitor here. */
    enqueue(self, monitor, waiter, 1, WAITER_ARRIVING);
    return monitor_retry(self, waiter);
}

bool monitor_retry(NativeThread *self, Waiter *waiter) {
    if (atomic_load(&waiter->place) == WAITER_IDLE)
        return true;
    Monitor *monitor = waiter->monitor;
    leaf_lock(&monitor->lock);
    if (monitor->heir == waiter)
        monitor->heir = NULL;
    bool owned = try_acquire(monitor, waiter->owner_id, waiter->count);
    if (!owned) {
        move_waiter(monitor, waiter, WAITER_IN_ENTRY_QUEUE);
        update_needs_heir(monitor);
        owned = try_acquire(monitor, waiter->owner_id, waiter->count); /* The owner may have left without seeing us. */
    }
    if (owned) {
        move_waiter(monitor, waiter, WAITER_IDLE);
        update_needs_heir(monitor);
    }
    leaf_unlock(&monitor->lock);
    if (owned)
        event_emit(EVENT_MONITOR_ACQUIRE, (Event){.subject = monitor->object});
    return owned;
}

/* For a fiber that cannot unmount: from now on its carrier waits in its place. */
static void adopt(NativeThread *self, Waiter *waiter, Deadline deadline) {
    Monitor *monitor = waiter->monitor;
    leaf_lock(&monitor->lock);
    waiter->thread = self;
    monitor->queued_threads += atomic_load(&waiter->place) == WAITER_IN_ENTRY_QUEUE;
    if (atomic_load(&waiter->place) == WAITER_IN_WAIT_SET)
        wait_begin(self, WAIT_MONITOR_WAIT, monitor, deadline);
    leaf_unlock(&monitor->lock);
}

static bool spin_and_retry(NativeThread *self, Waiter *waiter) {
    int pauses = 0;
    while (atomic_load(&waiter->place) == WAITER_WOKEN && atomic_load(&waiter->monitor->owner) != 0)
        if (!monitor_back_off(self, &pauses))
            break;
    return monitor_retry(self, waiter);
}

void monitor_await_entry(NativeThread *self, Waiter *waiter) {
    if (waiter->thread == NULL)
        adopt(self, waiter, DEADLINE_NEVER);
    while (!spin_and_retry(self, waiter)) {
        if (atomic_load(&self->wait.kind) != WAIT_MONITOR_ENTER) /* A notifier has recorded it already. */
            wait_begin(self, WAIT_MONITOR_ENTER, waiter->monitor, DEADLINE_NEVER);
        wait_block(self, DEADLINE_NEVER);
    }
    if (atomic_load(&self->wait.kind) != WAIT_NONE)
        wait_end(self);
}

void monitor_wait_queue(NativeThread *self, Monitor *monitor, Waiter *waiter) {
    uint32_t count = atomic_load_explicit(&monitor->count, memory_order_relaxed);
    event_emit(EVENT_MONITOR_WAIT, (Event){.subject = monitor->object, .value = count});
    enqueue(self, monitor, waiter, count, WAITER_IN_WAIT_SET); /* Before the release, so no notify can miss it. */
    atomic_store_explicit(&monitor->count, 0, memory_order_relaxed);
    release(monitor);
}

WaitResult monitor_await_notify(NativeThread *self, Waiter *waiter, Deadline deadline) {
    if (waiter->thread == NULL)
        adopt(self, waiter, deadline);
    while (atomic_load(&waiter->place) == WAITER_IN_WAIT_SET && !thread_hooks.interrupted(self, false) &&
           !deadline_passed(deadline))
        wait_block(self, deadline);
    monitor_await_entry(self, waiter);
    if (waiter->notified) /* It used up a notification, which an exception would lose. The flag stays set. */
        return WAIT_DONE;
    return thread_take_interrupt(self) ? WAIT_INTERRUPTED : WAIT_TIMED_OUT;
}

/* It wakes no thread: one could only block again on the monitor, which the notifier holds. The release will. */
void monitor_notify(NativeThread *self, Monitor *monitor, bool all) {
    leaf_lock(&monitor->lock);
    while (monitor->wait_set.first != NULL) {
        Waiter *waiter = choose_waiter(&monitor->wait_set);
        waiter->notified = true;
        move_waiter(monitor, waiter, WAITER_IN_ENTRY_QUEUE);
        event_emit(EVENT_MONITOR_NOTIFY, event_about(monitor, waiter));
        if (waiter->thread != NULL)
            wait_begin(waiter->thread, WAIT_MONITOR_ENTER, monitor, DEADLINE_NEVER);
        else
            waiter->wake(waiter, WAKE_NOTIFIED);
        if (!all)
            break;
    }
    update_needs_heir(monitor);
    leaf_unlock(&monitor->lock);
}

/* A suspended heir would keep every other waiter asleep beside a free monitor. */
void monitor_pass_over(NativeThread *suspended) {
    WaitKind kind = atomic_load(&suspended->wait.kind);
    if (kind != WAIT_MONITOR_ENTER && kind != WAIT_MONITOR_WAIT)
        return;
    Monitor *monitor = atomic_load(&suspended->wait.subject);
    leaf_lock(&monitor->lock);
    if (monitor->heir != NULL && monitor->heir->thread == suspended)
        monitor->heir = NULL;
    leaf_unlock(&monitor->lock);
    wake_heir(monitor);
}
