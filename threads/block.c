#include "threads/block.h"
#include "threads/seeded/schedule.h"

enum { MAILBOX_EMPTY, MAILBOX_POSTED, MAILBOX_SLEEPING };

/* A sleep and its wakeup cost tens of microseconds, and a partner on another core often answers within one. Each spin
 * in vain halves the next. Now and then a thread tries the longest again: two partners that both sleep at once would
 * otherwise never see each other answer quickly. */
enum { LONGEST_SPIN_NANOS = 40000, MOST_HALVINGS = 5, RETRY_LONGEST_EVERY = 32 };

static bool is_posted(Mailbox *mailbox) {
    return atomic_load_explicit(&mailbox->state, memory_order_relaxed) == MAILBOX_POSTED;
}

static void spin_for_post(Mailbox *mailbox) {
    uint32_t failures = mailbox->failed_spins;
    uint32_t halvings = failures < MOST_HALVINGS ? failures : MOST_HALVINGS;
    Deadline end = clock_now() + (LONGEST_SPIN_NANOS >> (failures % RETRY_LONGEST_EVERY == 0 ? 0 : halvings));
    for (unsigned round = 1; !is_posted(mailbox); round++) {
        spin_pause(1);
        if (round % 16 == 0 && deadline_passed(end)) {
            mailbox->failed_spins++;
            return;
        }
    }
    mailbox->failed_spins = halvings > 0 ? halvings - 1 : 0;
}

void block_until(NativeThread *self, Deadline deadline) {
    if (schedule_is_on) {
        schedule_block(self, deadline);
        return;
    }
    Mailbox *mailbox = &self->mailbox;
    if (!is_posted(mailbox) && spinning_can_help())
        spin_for_post(mailbox);
    uint32_t empty = MAILBOX_EMPTY;
    if (!is_posted(mailbox) && atomic_compare_exchange_strong(&mailbox->state, &empty, MAILBOX_SLEEPING))
        futex_wait(&mailbox->state, MAILBOX_SLEEPING, deadline);
    /* An exchange, not a store: if it swallows a post, it also acquires the change that the post announced. */
    atomic_exchange(&mailbox->state, MAILBOX_EMPTY);
}

void block_wake(NativeThread *thread) {
    if (schedule_is_on)
        schedule_wake(thread);
    else if (atomic_exchange(&thread->mailbox.state, MAILBOX_POSTED) == MAILBOX_SLEEPING)
        futex_wake(&thread->mailbox.state);
}
