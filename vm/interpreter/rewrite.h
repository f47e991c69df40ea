/* vm/interpreter/rewrite.h: changing an instruction while other threads run it.
 *  1. Every change to published code is made under one leaf lock. Running it takes no lock.
 *  2. A hook costs nothing until it is set. Then op_hooked takes the instruction's place, runs its hooks, and goes on
 *     to the handler that it stands in for. Hooks are never removed: one that is no longer wanted does nothing. */
#pragma once

#include "threads/leaf_lock.h"
#include "vm/interpreter/instruction.h"

extern LeafLock rewrite_lock;

typedef struct {
    Handler handler;
    const char *name;
} Opcode;

extern const Opcode opcodes[] __asm__("__start_bobbin_opcodes"), opcodes_end[] __asm__("__stop_bobbin_opcodes");

uint16_t opcode_of(Handler handler); /* Under rewrite_lock. */

/* The instruction's own handler, whatever stands in its place. */
static inline Handler instruction_handler(const Instruction *ip) {
    return opcodes[atomic_load_explicit(&ip->opcode, memory_order_acquire)].handler;
}

/* Publishes a new handler. Call it under rewrite_lock, after writing the operands. */
void instruction_rewrite(Code *code, const Instruction *ip, Handler handler);

/* In running order. */
typedef enum { HOOK_SCHEDULE, HOOK_TRACE, HOOK_STEP, HOOK_BREAKPOINT, HOOK_NULL_CHECK, HOOK_COUNT } Hook;

typedef struct {
    bool (*wants)(const Code *code, const Instruction *ip); /* Asked once; reaches no safepoint. */
    void (*run)(Thread *self); /* Before the instruction, with the state saved. May reach a safepoint, and throw. */
} HookClient;

/* Sets `hook` wherever the client wants it: in the code that exists, and in all that is translated from now on. It may
 * be called again when the client's wants have grown. */
void hook_install(Hook hook, HookClient client);
/* For the translator: sets the hooks of new code, and makes it the method's unless another thread was first. */
Code *code_publish(Code *code);
