/* vm/handle.h: how C keeps a reference across a safepoint.
 *
 *     KEEP(self, name);                       // `name` is now a root, until the end of the block
 *     Object *text = string_new(self, "x");   // may collect; `name` follows its object
 *
 * Beware of `f(name, string_new(self, "x"))`: C may read `name` first. Allocate in a statement of its own. A callee
 * keeps its own parameters, so a caller keeps only what it uses afterwards. --gc-stress finds a missing handle. */
#pragma once

#include "vm/thread.h"

struct Handle {
    Handle *previous;
    Thread *thread;
    Object **variable; /* The first of `count` references, each NULL or valid. */
    size_t count;
};

/* gcc sees a local's address stored in the Thread, and misses that handle_close takes it out again. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif

static inline Handle handle_open(Thread *self, Handle *place, void *variable, size_t count) {
    Handle handle = {self->handles, self, variable, count};
    self->handles = place;
    return handle;
}

static inline void handle_close(Handle *handle) { handle->thread->handles = handle->previous; }

/* Makes roots of `count` references from `&variable` on. A goto or switch must not jump past it. */
#define KEEP_MANY(self, variable, count)                              \
    __attribute__((cleanup(handle_close))) Handle variable##_handle = \
        handle_open(self, &variable##_handle, &(variable), count)

#define KEEP(self, variable) KEEP_MANY(self, variable, 1)
