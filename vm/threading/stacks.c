#include "vm/threading/stacks.h"

#include "vm/options.h"
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    KILOBYTE = 1024,
    MEGABYTE = 1024 * KILOBYTE,
    DEFAULT_SIZE = 1 * MEGABYTE, /* These three are in the units of -Xss. */
    SMALLEST_SIZE = 128 * KILOBYTE,
    LARGEST_SIZE = 1024 * MEGABYTE,
    GUEST_SCALE = 2, /* So that a program recurses at least as deep as it does in compiled frames. */
    SMALLEST_C_STACK = 512 * KILOBYTE,
    LARGEST_C_STACK = 64 * MEGABYTE,
    NATIVE_HEADROOM = 128 * KILOBYTE, /* For JNI code and the VM itself, below the deepest call of Java. */
    SPARE_LIMIT = 16,
    ADDRESS_RESERVE =
        8 * MEGABYTE, /* Under `ulimit -v`, stacks leave this much: the VM cannot go on if malloc fails. */
};

/* Guest stacks of the usual size, kept from ended threads: a new mapping would cost system calls and page faults. */
static struct {
    LeafLock lock;
    Slot *stacks[SPARE_LIMIT];
    size_t count;
} spares;

static size_t clamp(size_t value, size_t low, size_t high) { return value < low ? low : value > high ? high : value; }

static size_t chosen_size(int64_t requested) {
    size_t size = requested > 0 ? (size_t)requested : vm_options.stack_size;
    return size == 0 ? DEFAULT_SIZE : clamp(size, SMALLEST_SIZE, LARGEST_SIZE) / sizeof(Slot) * sizeof(Slot);
}

static Slot *take_spare(void) {
    leaf_lock(&spares.lock);
    Slot *stack = spares.count > 0 ? spares.stacks[--spares.count] : NULL;
    leaf_unlock(&spares.lock);
    return stack;
}

static bool keep_spare(Slot *stack) {
    leaf_lock(&spares.lock);
    bool has_room = spares.count < SPARE_LIMIT;
    if (has_room)
        spares.stacks[spares.count++] = stack;
    leaf_unlock(&spares.lock);
    return has_room;
}

static bool has_addresses(size_t size) {
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur == RLIM_INFINITY)
        return true;
    void *trial = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && munmap(trial, size) == 0;
}

bool stacks_create(Thread *thread, int64_t requested) {
    size_t size = chosen_size(requested), bytes = size * GUEST_SCALE;
    size_t c_size = clamp(size, SMALLEST_C_STACK, LARGEST_C_STACK);
    Slot *stack = size == chosen_size(0) ? take_spare() : NULL;
    if (stack == NULL) {
        if (!has_addresses(bytes + c_size + ADDRESS_RESERVE))
            return false;
        stack = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (stack == MAP_FAILED)
            return false;
        madvise(stack, bytes, MADV_NOHUGEPAGE); /* Or the first frame could cost two megabytes. */
    }
    thread->stack_base = stack;
    thread->stack_end = stack + bytes / sizeof(Slot);
    thread->stack_limit = thread->stack_end - STACK_RESERVE_SLOTS;
    thread->native.stack_size = c_size;
    return true;
}

void stacks_destroy(Thread *thread) {
    size_t bytes = (size_t)(thread->stack_end - thread->stack_base) * sizeof(Slot);
    if (bytes != chosen_size(0) * GUEST_SCALE || !keep_spare(thread->stack_base))
        munmap(thread->stack_base, bytes);
    thread->stack_base = thread->stack_limit = thread->stack_end = NULL;
}

static void limit_below_here(Thread *self, size_t room) {
    self->c_stack_limit = (uintptr_t)__builtin_frame_address(0) - room + NATIVE_HEADROOM;
}

void stacks_limit_started(Thread *self) { limit_below_here(self, self->native.stack_size); }

void stacks_limit_attached(Thread *self) {
    pthread_attr_t attributes;
    if (gettid() != getpid() && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *lowest;
        size_t size;
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
        self->c_stack_limit = (uintptr_t)lowest + clamp(size / 2, 0, NATIVE_HEADROOM);
        return;
    }
    /* For the first thread glibc would read /proc. Arguments and environment take a quarter of the limit at most. */
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit_below_here(self, clamp(limit.rlim_cur, 0, LARGEST_C_STACK) / 4 * 3);
}
