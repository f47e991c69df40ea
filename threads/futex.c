#include "threads/futex.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Keeps errno: native code that fails may pass a safepoint before it reads the cause. */
static void futex(_Atomic uint32_t *word, int operation, uint32_t value, const struct timespec *time) {
    int saved_errno = errno;
    syscall(SYS_futex, word, operation, value, time, NULL, FUTEX_BITSET_MATCH_ANY);
    errno = saved_errno;
}

void futex_wait(_Atomic uint32_t *word, uint32_t expected, Deadline deadline) {
    struct timespec time = {.tv_sec = deadline / NANOS_PER_SECOND, .tv_nsec = deadline % NANOS_PER_SECOND};
    futex(word, FUTEX_WAIT_BITSET_PRIVATE, expected, deadline == DEADLINE_NEVER ? NULL : &time);
}

void futex_wake(_Atomic uint32_t *word) { futex(word, FUTEX_WAKE_PRIVATE, 1, NULL); }

/* Since Linux 6.17 each process has its own hash table of sleepers, sized by the number of cores and not of threads.
 * An older kernel refuses the call, and keeps using its global table. */
void futex_expect_threads(size_t count) {
    enum { FUTEX_HASH_OPTION = 78, SET_SLOTS = 1, MANY_THREADS = 512, SLOTS = 8192 };
    static atomic_flag enlarged = ATOMIC_FLAG_INIT;
    if (count >= MANY_THREADS && !atomic_flag_test_and_set(&enlarged))
        prctl(FUTEX_HASH_OPTION, SET_SLOTS, SLOTS, 0, 0);
}

bool spinning_can_help(void) {
    static _Atomic int known_cores;
    int cores = atomic_load_explicit(&known_cores, memory_order_relaxed);
    if (cores == 0) {
        cpu_set_t allowed;
        cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
        atomic_store_explicit(&known_cores, cores, memory_order_relaxed);
    }
    return cores > 1;
}

void spin_pause(int times) {
    for (int i = 0; i < times; i++) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#else
        __asm__ volatile("");
#endif
    }
}

bool kernel_thread_is_asleep(int kernel_id) {
    char text[128];
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", kernel_id);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    const char *name_end = strrchr(text, ')'); /* "id (name) state ..." */
    return name_end != NULL && strncmp(name_end, ") S", 3) == 0;
}
