/* threads/thread.h: the record of one pthread, and its life from start or attach to detach.
 *  1. The caller allocates a record, zeroed. Once started or attached, it is freed only through hooks.free_record.
 *  2. That happens during a stop of the world, after the thread has ended. So a pointer to a thread that was alive
 *     stays valid until the reader's next safepoint or safe region. To keep it for longer, retain it.
 *  3. In all of threads/, a function that takes `self` is called by that thread, in guest mode, unless it says not. */
#pragma once

#include "threads/sync.h"

/* Bits of NativeThread.requests. */
typedef enum {
    REQUEST_STOP = 1 << 0,      /* The world is stopping or stopped. */
    REQUEST_SUSPEND = 1 << 1,   /* suspend_count is above zero. */
    REQUEST_CALL = 1 << 2,      /* `calls` is not empty. */
    REQUEST_BORROWED = 1 << 3,  /* Another thread is running a callback on this one's behalf. */
    REQUEST_SCHEDULE = 1 << 4,  /* It must wait for its turn in the seeded schedule. */
    REQUEST_EXCEPTION = 1 << 5, /* The VM's own. threads/ leaves it set: see safepoint_take_request. */
} Request;

typedef enum { MODE_SAFE, MODE_GUEST } ThreadMode;

/* The JVMTI thread state bits, with their values. */
typedef enum {
    THREAD_ALIVE = 0x1,
    THREAD_TERMINATED = 0x2,
    THREAD_RUNNABLE = 0x4,
    THREAD_WAITING_INDEFINITELY = 0x10,
    THREAD_WAITING_WITH_TIMEOUT = 0x20,
    THREAD_SLEEPING = 0x40,
    THREAD_WAITING = 0x80,
    THREAD_IN_OBJECT_WAIT = 0x100,
    THREAD_PARKED = 0x200,
    THREAD_BLOCKED_ON_MONITOR_ENTER = 0x400,
    THREAD_SUSPENDED = 0x100000,
    THREAD_INTERRUPTED = 0x200000,
    THREAD_IN_NATIVE = 0x400000,
} ThreadStateBit;

typedef uint32_t OwnerId; /* Who holds a lock: see owner.h. Never zero. */

/* A group contains its own threads and those of the groups below it. */
typedef struct ThreadGroup {
    struct ThreadGroup *parent;
} ThreadGroup;

enum { THREAD_NAME_SIZE = 64, THREAD_LOCAL_COUNT = 8 };

struct NativeThread {
    Link link;                 /* In the list of live threads, then in that of ended ones. */
    _Atomic uint32_t requests; /* The poll word: when it is not zero, call safepoint_poll. */
    _Atomic(ThreadMode) mode;

    /* Only the thread itself writes these. */
    uint32_t safe_depth;    /* How many safe regions it is in. */
    OwnerId owner_id;       /* On whose behalf it locks: own_id, or a mounted fiber's. */
    uint32_t reserved_word; /* A lock word that is reserved for it and not held. Matches none under a fiber. */
    void *locals[THREAD_LOCAL_COUNT];

    /* The creator may set these before the start or attach. They are constant afterwards. */
    bool daemon;
    ThreadGroup *group;
    size_t stack_size; /* Of the C stack. A hint, with a floor; zero for the default. */

    /* Constant while it is alive. */
    OwnerId own_id;
    uint64_t serial; /* 1, 2, 3... in order of starting; never reused. */
    void (*body)(NativeThread *self);
    void *signal_stack; /* Of an attached thread. */

    /* Guarded by the registry's lock. */
    char name[THREAD_NAME_SIZE];
    uint32_t suspend_count;
    List calls; /* Callbacks that wait for its next safepoint. */

    /* Any thread may read these. */
    _Atomic uint32_t state; /* ThreadStateBit, without the three that thread_state adds. */
    _Atomic bool held;      /* It wants guest mode, and waits for a stop, suspension or callback to end. */
    _Atomic bool permit;    /* Park's. */
    _Atomic int priority;   /* Kept for dumps. Linux lets no ordinary user raise one, so the kernel is not told. */
    _Atomic int kernel_id;  /* The number that gdb and top show; zero until the pthread runs. */
    _Atomic uint32_t references;
    _Atomic uint64_t blocked_count, waited_count; /* Contended monitor entries; sleeps, waits and parks. */
    Wait wait;
    Mailbox mailbox;
    Latch ended;

    struct Player *player; /* Its part in the seeded schedule, if there is one. */
};

/* What threads/ needs from the layer above. None may block or reach a safepoint. */
typedef struct {
    /* Reads the thread's interrupt flag (seq_cst), and clears it if it was set and `clear`. Runs in guest mode. */
    bool (*interrupted)(NativeThread *thread, bool clear);
    /* Optional. `thread` began or ended a wait; `state` suits Thread.threadStatus. Runs in guest mode, on `thread` or
     * on its notifier, perhaps under a leaf lock. Not called for the start and the end, which the VM sees itself. */
    void (*state_changed)(NativeThread *thread, uint32_t state);
    void (*free_record)(NativeThread *thread);
} ThreadHooks;

extern ThreadHooks thread_hooks; /* Assign it before the first attach. */
extern __thread NativeThread *current_native_thread __attribute__((tls_model("initial-exec")));

static inline NativeThread *thread_current(void) { return current_native_thread; } /* NULL if not attached. */

/* Runs `body(thread)` on a new pthread, in guest mode, and detaches it afterwards. On return the thread is listed and
 * counted. It never reaches a safepoint, so roots in the record are safe. Returns 0, or an errno value; either way the
 * record now belongs to threads/. */
int thread_start(NativeThread *self, NativeThread *thread, void (*body)(NativeThread *self));
/* Makes the calling pthread a thread, in guest mode. Returns 0, or an errno value and the record stays the caller's. */
int thread_attach(NativeThread *self);
/* May reach a safepoint first. Before the call, clear any pointer by which other threads find the record. */
void thread_detach(NativeThread *self);
WaitResult thread_join(NativeThread *self, NativeThread *thread, WaitLimit limit);
void thread_yield(NativeThread *self);

static inline void thread_retain(NativeThread *thread) { atomic_fetch_add(&thread->references, 1); }
static inline void thread_release(NativeThread *thread) { atomic_fetch_sub(&thread->references, 1); }

uint32_t thread_state(NativeThread *thread); /* Every ThreadStateBit. Call in guest mode. */
/* Copies and may shorten the name. The kernel learns it at the start, or when a thread names itself. */
void thread_set_name(NativeThread *thread, const char *name);
/* Nanoseconds, or -1 if the thread is not running. */
int64_t thread_cpu_time(NativeThread *thread, bool user_only);

/* A new index into NativeThread.locals, or -1 if none is left. `destroy`, if any, gets each value that is not NULL
 * when its thread detaches. */
int thread_local_create(void (*destroy)(void *value));
