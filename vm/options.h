/* vm/options.h: the settings that vm/ obeys. They are written before the VM starts, and constant from then on. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { ON_DEADLOCK_REPORT, ON_DEADLOCK_HALT, ON_DEADLOCK_IGNORE } DeadlockAction;

typedef struct {
    size_t initial_heap, maximum_heap; /* Bytes; zero lets the collector choose. */
    size_t stack_size;                 /* -Xss; zero for the default. */
    bool plain;                        /* One instruction per bytecode, and every call gets a frame. */
    bool gc_stress;
    bool explicit_null_checks;
    bool verify; /* Verify the classes of loaders other than the JDK's own. */
    bool enable_preview;
    bool verbose_class, verbose_gc;
    bool finalize_on_exit, no_finalization;
    DeadlockAction on_deadlock;
} VmOptions;

extern VmOptions vm_options;
