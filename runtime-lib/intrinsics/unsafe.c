/* runtime-lib/intrinsics/unsafe.c: Unsafe's reads, writes and atomic updates, on which java.util.concurrent rests.
 * Each takes (this, object, offset, values...). The operand is the kind of the value.
 * A read or write that would fault is left to the native method, which throws. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

enum { OFFSET = 2, FIRST_VALUE, SECOND_VALUE };

INLINE char kind_of(const Instruction *ip) { return (char)CONSTANT.i; }
INLINE Slot argument(const Instruction *ip, const Slot *frame, int index) {
    return frame[argument_list(ip, frame)[index]];
}
INLINE void *target(const Instruction *ip, const Slot *frame) {
    return unsafe_address(RIGHT.ref, argument(ip, frame, OFFSET).j);
}

/* Acquiring costs next to nothing, so every read does. */
HANDLER(op_unsafe_get) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    void *address = unsafe_address(RIGHT.ref, THIRD.j);
    if (traps_on_access(address))
        return op_invoke_once(STATE);
    return put_any(STATE, value_load_volatile(address, kind_of(ip)));
}

/* Likewise, every write releases. */
HANDLER(op_unsafe_put) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    void *address = target(ip, frame);
    if (traps_on_access(address))
        return op_invoke_once(STATE);
    atomic_thread_fence(memory_order_release);
    value_store(address, kind_of(ip), argument(ip, frame, FIRST_VALUE));
    return next(STATE);
}

HANDLER(op_unsafe_put_volatile) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    value_store_volatile(target(ip, frame), kind_of(ip), argument(ip, frame, FIRST_VALUE));
    return next(STATE);
}

HANDLER(op_unsafe_compare_and_set) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Slot expected = argument(ip, frame, FIRST_VALUE), value = argument(ip, frame, SECOND_VALUE);
    if (kind_of(ip) == 'I')
        return put_int(STATE, __sync_bool_compare_and_swap((int32_t *)target(ip, frame), expected.i, value.i));
    return put_int(STATE, __sync_bool_compare_and_swap((int64_t *)target(ip, frame), expected.j, value.j));
}

HANDLER(op_unsafe_get_and_add) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Slot value = argument(ip, frame, FIRST_VALUE);
    if (kind_of(ip) == 'I')
        return put_int(STATE, atomic_fetch_add((_Atomic int32_t *)target(ip, frame), value.i));
    return put_long(STATE, atomic_fetch_add((_Atomic int64_t *)target(ip, frame), value.j));
}

HANDLER(op_unsafe_get_and_set) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Slot value = argument(ip, frame, FIRST_VALUE);
    if (kind_of(ip) == 'I')
        return put_int(STATE, atomic_exchange((_Atomic int32_t *)target(ip, frame), value.i));
    return put_long(STATE, atomic_exchange((_Atomic int64_t *)target(ip, frame), value.j));
}

/* A method's name is a verb, a type and perhaps an ordering: weakCompareAndSet, Int, Release. */
static const struct {
    const char *verb;
    int argument_count;
    const char *kinds;
    Handler handler;
} operations[] = {
    {"getAndAdd", 4, "IJ", op_unsafe_get_and_add},
    {"getAndSet", 4, "IJL", op_unsafe_get_and_set},
    {"compareAndSet", 5, "IJL", op_unsafe_compare_and_set},
    {"weakCompareAndSet", 5, "IJL", op_unsafe_compare_and_set},
    {"get", 3, "BCSIJFDL", op_unsafe_get},
    {"put", 4, "ZBCSIJFDL", op_unsafe_put},
};

Intrinsic unsafe_intrinsic(const Method *method) {
    static const char place[] = "(Ljava/lang/Object;J";
    if (strncmp(method->descriptor, place, strlen(place)) != 0 || strstr(method->name, "Address") != NULL)
        return (Intrinsic){0};
    const char *value = method->descriptor + strlen(place);
    char kind = *value == ')' ? method->result_kind : *value;
    for (size_t index = 0; index < sizeof operations / sizeof operations[0]; index++) {
        const char *verb = operations[index].verb;
        if (strncmp(method->name, verb, strlen(verb)) == 0 &&
            method->argument_count == operations[index].argument_count &&
            strchr(operations[index].kinds, kind) != NULL) {
            bool fences = operations[index].handler == op_unsafe_put && strstr(method->name, "Volatile") != NULL;
            return (Intrinsic){.forms = {fences ? op_unsafe_put_volatile : operations[index].handler},
                               .operand = slot_int(kind)};
        }
    }
    return (Intrinsic){0};
}
