/* The stop-the-world handshake of threads/safepoint.h: no thread uses the heap during a stop, and no wakeup is lost.
 * Key step: a thread that leaves a safe region stores its mode before it loads its requests. BROKEN loads first, which
 * is what a processor may do if the two accesses are not seq_cst. */
#define THREADS 2
#define STOPPER THREADS
#define NOBODY 255

bool guest[THREADS], requested[THREADS], held[THREADS];
bool posted[THREADS + 1];
bool locked, collecting;
byte awaited = NOBODY;

inline lock() { atomic { !locked -> locked = true } }
inline unlock() { locked = false }
inline block(who) { atomic { posted[who] -> posted[who] = false } }

inline announce_safe() {
    if
    :: awaited == me -> posted[STOPPER] = true
    :: else
    fi
}

inline poll() {
    lock();
    if
    :: requested[me] ->
        held[me] = true;
        guest[me] = false;
        announce_safe();
        unlock();
        do
        :: held[me] -> block(me)
        :: else -> break
        od
    :: else -> unlock()
    fi
}

inline enter() {
    guest[me] = false;
    if
    :: requested[me] -> lock(); announce_safe(); unlock()
    :: else
    fi
}

inline leave() {
#ifdef BROKEN
    seen = requested[me];
    guest[me] = true;
#else
    guest[me] = true;
    seen = requested[me];
#endif
    if
    :: seen -> poll()
    :: else
    fi
}

active [THREADS] proctype thread() {
    byte me = _pid;
    bool seen;
    do
    :: leave();
        assert(!collecting);
        if
        :: requested[me] -> poll(); assert(!collecting)
        :: skip /* It may block again before its next poll. */
        fi;
        enter()
    :: break /* It stays in native code for good. */
    od
}

active proctype stopper() {
    byte round, i;
    for (round : 1 .. 2) {
        lock();
        for (i : 0 .. THREADS - 1) { requested[i] = true }
        for (i : 0 .. THREADS - 1) {
            awaited = i;
            do
            :: guest[i] -> unlock(); block(STOPPER); lock()
            :: else -> break
            od
        }
        awaited = NOBODY;
        unlock();

        collecting = true;
        collecting = false;

        lock();
        for (i : 0 .. THREADS - 1) {
            requested[i] = false;
            if
            :: held[i] -> guest[i] = true; held[i] = false; posted[i] = true
            :: else
            fi
        }
        unlock()
    }
}
