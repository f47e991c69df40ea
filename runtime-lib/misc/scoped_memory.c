/* jdk.internal.misc.ScopedMemoryAccess: closing a shared arena while other threads may be using its memory.
 * An access checks that the arena is open and then touches the memory, all within a method whose name ends in
 * "Internal". Java marks the arena closed before it calls here. So once each thread has been seen outside those
 * methods, none can touch the memory again, and Java may free it. */
#include "runtime-lib/natives.h"
#include "runtime-lib/string_list.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "vm/interpreter/stack.h"
#include <string.h>

static const char CLASS_NAME[] = "jdk/internal/misc/ScopedMemoryAccess";

static void look_for_access(NativeThread *target, void *found) {
    for (Frame frame = stack_top((Thread *)target); frame.method != NULL; frame = stack_caller(frame))
        if (strcmp(frame.method->class->name, CLASS_NAME) == 0 && text_ends_with(frame.method->name, "Internal"))
            *(bool *)found = true;
}

static bool is_in_access(Thread *self, NativeThread *target) {
    bool found = false;
    safepoint_call(&self->native, target, look_for_access, &found);
    return found;
}

/* The versions differ in their parameters, which this does not need. JDK 25's returns nothing. */
static bool ScopedMemoryAccess_closeScope0(Thread *self) {
    ThreadSnapshot snapshot = thread_snapshot(NULL);
    for (size_t i = 0; i < snapshot.count; i++)
        while (snapshot.threads[i] != &self->native && is_in_access(self, snapshot.threads[i]))
            thread_yield(&self->native);
    thread_snapshot_free(snapshot);
    return true;
}

NATIVES(ScopedMemoryAccess_natives, CLASS_NAME, {"registerNatives", NULL, NULL},
        {"closeScope0", NULL, ScopedMemoryAccess_closeScope0});
