/* vm/classes/dispatch.h: which method a virtual or interface call runs.
 *  1. An entry is written once: `code`, then `declared` with release order.
 *  2. A table only grows. The table is stored before its mask and loaded after it, so an index is always in range;
 *     a stale mask can only cause a miss. Old tables stay in the arena for threads that still read them.
 *  3. Every class has a table, at first a shared empty one. Probing moves upwards without wrapping, and a table's last
 *     entry stays empty, so every probe ends. */
#pragma once

#include "vm/classes/class.h"

static inline size_t dispatch_hash(const Method *declared) { return (uintptr_t)declared / 8; }

/* The remembered answer, or NULL. */
static inline Code *dispatch_cached(const Class *receiver, const Method *declared) {
    size_t index = dispatch_hash(declared) & atomic_load_explicit(&receiver->dispatch_mask, memory_order_acquire);
    const DispatchEntry *entry = atomic_load_explicit(&receiver->dispatch, memory_order_acquire) + index;
    for (;; entry++) {
        const Method *key = atomic_load_explicit(&entry->declared, memory_order_acquire);
        if (__builtin_expect(key == declared, 1))
            return entry->code;
        if (key == NULL)
            return NULL;
    }
}

void dispatch_remember(Class *receiver, const Method *declared, Code *code);

/* Selects as JVMS 5.4.6 says. Throws AbstractMethodError, IllegalAccessError or IncompatibleClassChangeError, the last
 * also when `declared` belongs to an interface that `receiver` does not implement. Only a throw reaches a safepoint. */
Method *dispatch_select(Thread *self, Class *receiver, Method *declared);

/* Throws that last error if `named` is an interface that `receiver` does not implement. */
bool dispatch_check_interface(Thread *self, const Class *receiver, const Class *named);

/* True if no subclass can override it. */
static inline bool dispatch_is_static(const Method *method) {
    return (method->access & (ACC_FINAL | ACC_PRIVATE | ACC_STATIC)) || (method->class->access & ACC_FINAL);
}
