/* vm/heap/sizing.c: how large the heap is. A collection's cost depends on the live data alone, so the room left for
 * allocation decides what share of the time goes in collecting. The heap keeps the least room that makes that share
 * small: more would only waste memory and cache. */
#include "vm/heap/collector.h"

#include "threads/seeded/schedule.h"
#include "vm/options.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    LEAST_ROOM = 8 * MEGABYTE,
    SEEDED_ROOM = 32 * MEGABYTE,
    NANOS_PER_FRESH_MEGABYTE = 1000000, /* To fault it in, and for the cache misses that follow. */
    RUNNING_PER_COLLECTING = 28,        /* The aim: about 3.5% of the time. */
};

/* Part of a pause grows with the room itself, and a busy machine stretches pauses, so timing alone could run away. */
static size_t most_room(size_t live) {
    return size_max(size_min(size_max(32 * live, (size_t)64 * MEGABYTE), (size_t)256 * MEGABYTE), 3 * live);
}

static size_t room = LEAST_ROOM;
static int64_t last_collection_end;
static int64_t collecting_since_growth;

static bool read_text(const char *path, char *text, size_t size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, size - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* The least limit of a control group and those above it. `group` runs to the end of its line. */
static size_t group_limit(const char *mount, const char *group, const char *file) {
    size_t least = SIZE_MAX;
    for (const char *end = strchrnul(group, '\n'); end != NULL; end = memrchr(group, '/', end - group)) {
        char path[PATH_MAX], text[32];
        if (end > group && end[-1] == '/')
            continue;
        snprintf(path, sizeof path, "%s%.*s/%s", mount, (int)(end - group), group, file);
        if (read_text(path, text, sizeof text) && strtoull(text, NULL, 10) > 0) /* No limit reads "max". */
            least = size_min(least, strtoull(text, NULL, 10));
    }
    return least;
}

static size_t container_limit(void) {
    char groups[4096];
    if (!read_text("/proc/self/cgroup", groups, sizeof groups))
        return SIZE_MAX;
    const char *version_1 = strstr(groups, ":memory:"), *version_2 = strstr(groups, "0::");
    if (version_1 != NULL)
        return group_limit("/sys/fs/cgroup/memory", version_1 + strlen(":memory:"), "memory.limit_in_bytes");
    return version_2 != NULL ? group_limit("/sys/fs/cgroup", version_2 + strlen("0::"), "memory.max") : SIZE_MAX;
}

static size_t default_maximum(void) {
    size_t memory = size_min((size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), container_limit());
    struct rlimit addresses;
    char pages[32];
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
        /* The JDK's classes alone take over 100 MB of addresses. At least half of the rest is left for stacks. */
        size_t mapped =
            read_text("/proc/self/statm", pages, sizeof pages) ? strtoull(pages, NULL, 10) * getpagesize() : 0;
        memory = size_min(memory, size_min(addresses.rlim_cur, 2 * (addresses.rlim_cur - mapped)));
    }
    return size_max(memory / 4, size_max(vm_options.initial_heap, LEAST_ROOM));
}

bool sizing_start(void) {
    last_collection_end = clock_now();
    return space_reserve(vm_options.maximum_heap != 0 ? vm_options.maximum_heap : default_maximum()) &&
           space_resize(size_max(vm_options.initial_heap, room));
}

/* Room that would last RUNNING_PER_COLLECTING pauses at the latest rate of allocation. It changes by steps, so that
 * one odd measurement does little, and grows only once collecting has cost what touching the new memory will. */
static size_t timed_room(size_t allocated, int64_t running, int64_t pause) {
    double wanted = (double)allocated / (double)(running + 1) * (double)pause * RUNNING_PER_COLLECTING;
    if (wanted < 0.5 * (double)room)
        return room / 4 * 3;
    size_t growth = wanted > 2.0 * (double)room ? room : size_max(room, (size_t)wanted) - room;
    collecting_since_growth += pause;
    if (growth == 0 || collecting_since_growth < (int64_t)(growth / MEGABYTE) * NANOS_PER_FRESH_MEGABYTE)
        return room;
    collecting_since_growth = 0;
    return room + growth;
}

void sizing_adjust(size_t allocated, size_t request, int64_t began) {
    int64_t now = clock_now();
    size_t live = space.used;
    room =
        schedule_is_on ? size_max(SEEDED_ROOM, live) : timed_room(allocated, began - last_collection_end, now - began);
    room = size_min(room, most_room(live));
    room = size_max(room, size_max(LEAST_ROOM, live / 2));
    last_collection_end = now;

    size_t needed = space_offset(space.top) + request + MEGABYTE; /* A pinned object may hold `top` up. */
    size_t wanted = size_max(size_max(live + request + room, needed), vm_options.initial_heap);
    size_t current = space_offset(space.limit);
    if (wanted <= current && wanted > current / 4 * 3) /* Not worth giving back, and faulting in again. */
        return;
    if (!space_resize(wanted))
        space_resize(needed);
}
