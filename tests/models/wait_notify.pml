/* Wait, notify and interrupt, as in threads/monitor.c. Two threads wait, a third notifies one, and a fourth interrupts
 * the first. One waiter at least must return normally, each holds the monitor when it returns, and none sleeps on.
 * Key step: a waiter that was notified returns normally even if it was interrupted too. BROKEN throws instead. */
#define WAITERS 2
#define NOTIFIER WAITERS
#define NOBODY 255

mtype = { IDLE, IN_WAIT_SET, IN_ENTRY_QUEUE, WOKEN };

mtype place[WAITERS + 1] = IDLE;
bool posted[WAITERS + 1], notified[WAITERS], interrupted[WAITERS];
byte owner = NOBODY, heir = NOBODY;
bool needs_heir, locked;
byte waiting, returned_normally;

inline lock() { atomic { !locked -> locked = true } }
inline unlock() { locked = false }
inline block() { atomic { posted[me] -> posted[me] = false } }

inline update_needs_heir() {
    needs_heir = heir == NOBODY &&
        (place[0] == IN_ENTRY_QUEUE || place[1] == IN_ENTRY_QUEUE || place[NOTIFIER] == IN_ENTRY_QUEUE)
}

inline try_acquire() {
    atomic {
        if
        :: owner == NOBODY -> owner = me
        :: else
        fi
    }
}

inline await_entry() {
    do
    :: lock();
        heir = (heir == me -> NOBODY : heir);
        place[me] = IN_ENTRY_QUEUE;
        update_needs_heir();
        try_acquire();
        if
        :: owner == me -> place[me] = IDLE; update_needs_heir(); unlock(); break
        :: else -> unlock(); block()
        fi
    od
}

inline release() {
    assert(owner == me);
    owner = NOBODY;
    if
    :: needs_heir ->
        lock();
        if
        :: heir == NOBODY && place[0] == IN_ENTRY_QUEUE -> chosen = 0
        :: heir == NOBODY && place[1] == IN_ENTRY_QUEUE -> chosen = 1
        :: heir == NOBODY && place[NOTIFIER] == IN_ENTRY_QUEUE -> chosen = NOTIFIER
        :: else -> chosen = NOBODY
        fi;
        if
        :: chosen != NOBODY ->
            heir = chosen; place[chosen] = WOKEN; update_needs_heir(); unlock(); posted[chosen] = true
        :: else -> unlock()
        fi
    :: else
    fi
}

active [WAITERS] proctype waiter() {
    byte me = _pid, chosen;
    await_entry();
    lock();
    place[me] = IN_WAIT_SET;
    unlock();
    waiting++;
    release();
    do
    :: place[me] != IN_WAIT_SET || interrupted[me] -> break
    :: else -> block()
    od;
    await_entry();
    if
#ifdef BROKEN
    :: notified[me] && !interrupted[me] -> returned_normally++
#else
    :: notified[me] -> returned_normally++
#endif
    :: else -> assert(interrupted[me]); interrupted[me] = false
    fi;
    release()
}

active proctype notifier() {
    byte me = NOTIFIER, chosen;
    waiting == WAITERS;
    await_entry();
    lock();
    if
    :: place[0] == IN_WAIT_SET -> chosen = 0
    :: place[1] == IN_WAIT_SET -> chosen = 1
    fi;
    notified[chosen] = true;
    place[chosen] = IN_ENTRY_QUEUE;
    update_needs_heir();
    unlock();
    release();

    returned_normally == 1; /* If the notification is lost, this never holds: an invalid end state. */
    interrupted[1] = true;  /* Lets the second waiter end, if the first had the notification. */
    posted[1] = true
}

active proctype interrupter() {
    interrupted[0] = true;
    posted[0] = true
}
