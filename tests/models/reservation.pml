/* Revoking a reservation, as in threads/lock_word.c. The owner locks with a plain load and a plain store; a rival must
 * never be inside the lock with it.
 * Key step: the word is made thin only while the owner is at a poll or held in a safe region. BROKEN does it at once,
 * with a compare-and-swap, which the owner's plain store can overwrite. */
#define NOBODY 0
#define OWNER 1
#define RIVAL 2

bool reserved = true; /* These two are the lock word, and change together. */
byte holder = NOBODY;

bool guest, call_queued, borrowed, locked;
byte inside;

inline lock() { atomic { !locked -> locked = true } }
inline unlock() { locked = false }
inline make_thin() { reserved = false }

inline poll() {
    if
    :: call_queued || borrowed ->
        lock();
        if
        :: borrowed -> guest = false; unlock(); atomic { !borrowed && !locked -> guest = true }
        :: !borrowed && call_queued -> make_thin(); call_queued = false; unlock()
        :: else -> unlock()
        fi
    :: else
    fi
}

inline maybe_safepoint() {
    if
    :: poll()
    :: guest = false; guest = true; poll()
    :: skip
    fi
}

/* A fast path: nothing stops another thread between its load and its store. */
inline change_holder(from, to) {
    seen_reserved = reserved;
    if
    :: seen_reserved -> atomic { reserved = true; holder = to }
    :: else -> atomic { holder == from -> holder = to }
    fi
}

active proctype owner() {
    bool seen_reserved;
    byte round;
    guest = true;
    poll();
    for (round : 1 .. 2) {
        change_holder(NOBODY, OWNER);
        inside++;
        maybe_safepoint();
        assert(inside == 1);
        inside--;
        change_holder(OWNER, NOBODY);
        maybe_safepoint()
    }
    guest = false
}

active proctype rival() {
#ifdef BROKEN
    make_thin();
#else
    lock();
    call_queued = true;
    do
    :: !call_queued -> break
    :: call_queued && !guest ->
        borrowed = true;
        call_queued = false;
        unlock();
        make_thin();
        lock();
        borrowed = false
    :: else -> unlock(); (!call_queued || !guest); lock()
    od;
    unlock();
#endif
    atomic { !reserved && holder == NOBODY -> holder = RIVAL }
    inside++;
    assert(inside == 1);
    inside--;
    holder = NOBODY
}
