/* threads/memory.h: memory for the layer's own small tables. Without it no thread can go on, so a failure is fatal. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

static inline void *threads_allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fputs("bobbin: out of native memory for threads and monitors\n", stderr);
        abort();
    }
    return memory;
}
