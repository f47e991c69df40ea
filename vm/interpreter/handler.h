/* vm/interpreter/handler.h: what a handler is made of. A handler is one C function, and it ends by dispatching:
 *
 *     HANDLER(op_iadd) { return put_int(STATE, LEFT.i + RIGHT.i); }
 *
 *  1. With BOBBIN_TAIL_CALLS, dispatch jumps to the next handler and the state stays in machine registers. Without it,
 *     dispatch saves the state in the Thread and returns to the loop in interpreter.c.
 *  2. A fast path calls nothing that can collect, throw or block. For those it passes to a slow handler, which calls
 *     save_state first and ends in op_resume. */
#pragma once

#include "threads/trap.h"
#include "vm/classes/class.h"
#include "vm/interpreter/rewrite.h"

#define PARAMETERS const Instruction *ip, Slot *frame, Thread *self, Slot last, double real, void *then
#define STATE ip, frame, self, last, real, then
#define RESULT (frame[ip->result])
#define LEFT (frame[ip->left])
#define RIGHT (frame[ip->right])
#define THIRD (frame[ip->third])
#define CONSTANT (ip->operand.constant)

#define INLINE __attribute__((always_inline)) static inline
#define rarely(condition) __builtin_expect(!!(condition), 0)

/* The linker gathers every handler in one table, and an opcode is a position in it. */
#define REGISTER(name) \
    __attribute__((used, section("bobbin_opcodes"), aligned(8))) static const Opcode name##_opcode = {name, #name}

#ifdef BOBBIN_TAIL_CALLS
/* The body is a function of its own, so that a superinstruction can use it too. */
#define DEFINE_HANDLER(linkage, name)                                                        \
    INLINE void name##_body(PARAMETERS);                                                     \
    linkage void name(PARAMETERS) { return name##_body(ip, frame, self, last, real, NULL); } \
    REGISTER(name);                                                                          \
    INLINE void name##_body(PARAMETERS)
#else
#define DEFINE_HANDLER(linkage, name) \
    linkage void name(PARAMETERS);    \
    REGISTER(name);                   \
    linkage void name(PARAMETERS)
#endif

#define HANDLER(name) DEFINE_HANDLER(static, name)
#define SHARED_HANDLER(name) DEFINE_HANDLER(, name) /* One that other files name. */

/* Kept out of line, so that the fast path that leads to it needs no C frame. */
#define SLOW_PATH __attribute__((noinline))

INLINE void save_state(const Instruction *ip, Slot *frame, Thread *self) {
    self->ip = ip;
    self->frame = frame;
}

INLINE void dispatch(PARAMETERS) {
#ifdef BOBBIN_TAIL_CALLS
    __asm__("" : "=r"(then)); /* A handler ignores it, so spend no instruction on it. */
    return atomic_load_explicit(&ip->handler, memory_order_acquire)(STATE);
#else
    save_state(ip, frame, self);
#endif
}

/* Runs `handler` on the saved state, with `last` and `real` read back from the frame, where a collection sees them. */
INLINE void run_saved(Thread *self, Handler handler) {
    Slot previous = self->frame[self->ip[-1].result];
    return handler(self->ip, self->frame, self, previous, previous.d, NULL);
}

/* Goes on from the saved state: to the exception's handler if one is pending, else to self->ip. */
void op_resume(PARAMETERS);
/* Stops at the safepoint before `ip`. */
void op_poll(PARAMETERS);
/* Throws NullPointerException, after a trap. */
void op_trapped(PARAMETERS);

INLINE void resume(Thread *self) { return op_resume(self->ip, self->frame, self, slot_long(0), 0, NULL); }

/* Ends a slow path: unless it threw, the instruction is done and has produced `value`. */
INLINE void resume_with(Thread *self, Slot value) {
    if (self->exception == NULL)
        self->frame[self->ip++->result] = value;
    return resume(self);
}

/* The same for an instruction with no result. */
INLINE void resume_after(Thread *self) {
    if (self->exception == NULL)
        self->ip++;
    return resume(self);
}

INLINE void next(PARAMETERS) {
    ip++;
    if (then != NULL) /* Known while compiling. */
        return ((Handler)then)(ip, frame, self, last, real, NULL);
    return dispatch(STATE);
}

/* Stores the result and goes on. */
INLINE void put(PARAMETERS, Slot value) {
    RESULT = last = value;
    return next(STATE);
}

INLINE void put_int(PARAMETERS, int32_t value) { return put(STATE, slot_int(value)); }
INLINE void put_long(PARAMETERS, int64_t value) { return put(STATE, slot_long(value)); }
INLINE void put_float(PARAMETERS, float value) { return put(STATE, slot_float(value)); }
INLINE void put_ref(PARAMETERS, const void *value) { return put(STATE, slot_ref(value)); }

INLINE void put_double(PARAMETERS, double value) {
    RESULT.d = real = value;
    return next(STATE);
}

/* For a result that may or may not be a double. */
INLINE void put_any(PARAMETERS, Slot value) {
    real = value.d;
    return put(STATE, value);
}

INLINE bool traps_reading_class(const Object *object, const Class **class) {
    uint64_t bits;
    if (traps_reading(object, offsetof(Object, class), sizeof(Class *), &bits))
        return true;
    *class = (const Class *)(uintptr_t)bits;
    return false;
}

INLINE bool safepoint_requested(Thread *self) {
    return atomic_load_explicit(&self->native.requests, memory_order_relaxed) != 0; /* The poll itself synchronises. */
}

/* Every loop takes a branch, so polling here bounds the time to a safepoint. */
INLINE void jump(PARAMETERS, const Instruction *target) {
    ip = target;
    if (rarely(safepoint_requested(self)))
        return op_poll(STATE);
    return dispatch(STATE);
}

/* The slots of all the arguments of a call that has more than NAMED_ARGUMENTS. Their count is at index -1. */
INLINE const uint16_t *argument_list(const Instruction *ip, const Slot *frame) {
    return frame[HEADER_CODE].code->argument_lists + ip->third;
}
