/* jdk.internal.vm.Continuation and java.lang.VirtualThread, of JDK 21 and 25. The library does the scheduling. */
#include "runtime-lib/fibers/fibers.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/exceptions.h"

static const char continuation_class[] = "jdk/internal/vm/Continuation";
static const char thread_class[] = "java/lang/VirtualThread";

/* Java takes a continuation for suspended if its `tail` is a chunk that is not empty. One will do for all. */
static Object *some_frames;

static void note_suspended(Object *continuation, bool suspended) {
    static KnownField tail = {.class = continuation_class, .name = "tail"};
    field_set(continuation, &tail, slot_ref(suspended ? some_frames : NULL));
}

ContinuationKind jdk_continuation = {
    .frames = {.class = continuation_class, .name = "vm_frames"},
    .body = {.class = continuation_class, .name = "enter", .descriptor = "(Ljdk/internal/vm/Continuation;Z)V"},
    .note_suspended = note_suspended};

/* VirtualThread's states. Those from BLOCKING on are JDK 25's. */
enum {
    PARKED = 4,
    TIMED_PARKED = 7,
    BLOCKING = 12,
    BLOCKED,
    WAITING = 15,
    WAIT,
    TIMED_WAITING,
    TIMED_WAIT,
    SUSPENDED = 1 << 8
};

static KnownField notified_field = {.class = thread_class, .name = "notified"};

static _Atomic int32_t *state_of(Object *thread) {
    static KnownField state = {.class = thread_class, .name = "state"};
    return object_at(thread, known_field(&state)->offset);
}

static Object *continuation_of(Object *thread) {
    static KnownField continuation = {.class = thread_class, .name = "cont"};
    return field_get(thread, &continuation).ref;
}

static uint32_t unmounted_state(Object *thread) {
    switch (*state_of(thread) & ~SUSPENDED) {
    case PARKED: return THREAD_WAITING | THREAD_WAITING_INDEFINITELY | THREAD_PARKED;
    case TIMED_PARKED: return THREAD_WAITING | THREAD_WAITING_WITH_TIMEOUT | THREAD_PARKED;
    case WAIT: return THREAD_WAITING | THREAD_WAITING_INDEFINITELY | THREAD_IN_OBJECT_WAIT;
    case TIMED_WAIT: return THREAD_WAITING | THREAD_WAITING_WITH_TIMEOUT | THREAD_IN_OBJECT_WAIT;
    case BLOCKED: return THREAD_BLOCKED_ON_MONITOR_ENTER;
    default: return THREAD_RUNNABLE;
    }
}

/* VirtualThread.afterYield takes it from here. A late interrupt may run a waiter early, which then comes again. */
static void will_block(Object *thread, bool in_wait_set, Deadline deadline) {
    static KnownField timeout = {.class = thread_class, .name = "timeout"};
    if (in_wait_set)
        field_set(thread, &notified_field, slot_int(false));
    if (deadline != DEADLINE_NEVER) {
        int64_t millis = (deadline - clock_now()) / NANOS_PER_MILLI;
        field_set(thread, &timeout, slot_long(millis > 0 ? millis + 1 : 1));
    }
    *state_of(thread) = !in_wait_set ? BLOCKING : deadline == DEADLINE_NEVER ? WAITING : TIMED_WAITING;
}

/* We store `notified` and then load the state. afterYield stores the state and then loads `notified`. So at least one
 * of us tries to make the thread BLOCKED, which is the state from which the unblocker schedules it. */
static void notified(Object *thread) {
    value_store_volatile(field_address(thread, known_field(&notified_field)), 'Z', slot_int(true));
    int32_t state = *state_of(thread);
    if (state == WAIT || state == TIMED_WAIT)
        atomic_compare_exchange_strong(state_of(thread), &state, BLOCKED);
}

static FiberKind virtual_threads = {.name = "virtual thread",
                                    .continuation = &jdk_continuation,
                                    .holder = continuation_of,
                                    .state = unmounted_state,
                                    .will_block = will_block,
                                    .notified = notified};

static void Continuation_registerNatives(Thread *self) {
    static KnownClass chunk_class = {.name = "jdk/internal/vm/StackChunk"};
    virtual_threads.carries_monitors = jdk.unmounts_in_monitors;
    roots_add_variable(&some_frames);
    some_frames = object_new_known(self, &chunk_class);
    if (some_frames != NULL)
        fill_int_field(&some_frames, "bottom", 1);
}

/* Early releases of JDK 21 make it the current thread only inside the continuation. */
static Object *thread_of(const Object *continuation) {
    static KnownField target = {.class = continuation_class, .name = "target"};
    static KnownField thread = {.class = "java/lang/VirtualThread$VThreadContinuation$1", .name = "val$vthread"};
    return field_get(field_get(continuation, &target).ref, &thread).ref;
}

static void Continuation_enterSpecial(Thread *self, Object *continuation, bool is_resumed, bool is_virtual_thread) {
    if (!is_virtual_thread) {
        continuation_enter(self, &jdk_continuation, false);
    } else if (self->fiber != NULL) {
        throw_new(self, "java/lang/WrongThreadException", "a fiber cannot carry a virtual thread");
    } else {
        Object *thread = thread_of(continuation);
        Fiber *fiber = is_resumed ? fiber_of(thread) : fiber_register(self, &virtual_threads, thread);
        if (fiber != NULL)
            fiber_mount(self, fiber);
    }
}

static int32_t Continuation_doYield(Thread *self) {
    return continuation_yield(self, continuation_find(self, &jdk_continuation));
}

static int32_t Continuation_isPinned0(Thread *self, Object *scope) {
    Base *base = continuation_find(self, &jdk_continuation);
    return base != NULL ? (int32_t)continuation_pinning(self, base, &(Frame){0}) : NOT_PINNED;
}

static void Continuation_pin(Thread *self) {
    if (self->base != NULL)
        self->base->pins++;
}

static void Continuation_unpin(Thread *self) {
    if (self->base != NULL && self->base->pins == 0)
        throw_new(self, "java/lang/IllegalStateException", "Not pinned");
    else if (self->base != NULL)
        self->base->pins--;
}

/* Java expects a list that is linked through `next`, and gets one thread at a time. */
static Object *VirtualThread_takeVirtualThreadListToUnblock(Thread *self) {
    static KnownField listed = {.class = thread_class, .name = "onWaitingList"};
    Object *thread = fiber_take_unblocked(self, &virtual_threads);
    field_set(thread, &listed, slot_int(true));
    return thread;
}

static bool ContinuationSupport_isSupported0(Thread *self) { return true; }

NATIVES(ContinuationSupport_natives, "jdk/internal/vm/ContinuationSupport",
        {"isSupported0", NULL, ContinuationSupport_isSupported0});
NATIVES(Continuation_natives, continuation_class, {"registerNatives", NULL, Continuation_registerNatives},
        {"enterSpecial", NULL, Continuation_enterSpecial}, {"doYield", NULL, Continuation_doYield},
        {"isPinned0", NULL, Continuation_isPinned0}, {"pin", NULL, Continuation_pin},
        {"unpin", NULL, Continuation_unpin});
/* There is no JVMTI and no Flight Recorder to tell. */
NATIVES(VirtualThread_natives, thread_class, {"registerNatives", NULL, NULL}, {"notifyJvmtiStart", NULL, NULL},
        {"notifyJvmtiEnd", NULL, NULL}, {"notifyJvmtiMount", NULL, NULL}, {"notifyJvmtiUnmount", NULL, NULL},
        {"notifyJvmtiHideFrames", NULL, NULL}, {"notifyJvmtiDisableSuspend", NULL, NULL},
        {"postPinnedEvent", NULL, NULL},
        {"takeVirtualThreadListToUnblock", NULL, VirtualThread_takeVirtualThreadListToUnblock});
