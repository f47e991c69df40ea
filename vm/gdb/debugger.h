/* vm/gdb/debugger.h: the VM's side of Java breakpoints and stepping. The gdb extension calls nothing in the VM.
 *  1. The extension writes `debugger` while every thread is stopped, and raises `version` when hooks are needed.
 *  2. The first thread to notice sets those hooks. The dispatch loop looks before each instruction. With tail calls
 *     there is no loop, so the extension also sets REQUEST_EXCEPTION, and each thread looks at its next poll.
 *  3. A hook that finds a reason to stop calls debugger_stop, on which gdb has its breakpoints.
 *  4. Nothing here reaches a safepoint or a schedule point, so a seeded run is the same under gdb. */
#pragma once

#include "vm/thread.h"

enum { DEBUGGER_BREAKPOINT_LIMIT = 64, DEBUGGER_NAME_SIZE = 256 };

typedef struct {
    int32_t line;                    /* Zero for the start of a method. */
    char owner[DEBUGGER_NAME_SIZE];  /* With a line, the source file. Else the end of the class's name, or "". */
    char method[DEBUGGER_NAME_SIZE]; /* Without a line. */
} JavaBreakpoint;

typedef enum { STEP_NONE, STEP_BYTECODE, STEP_INTO, STEP_OVER, STEP_OUT } StepKind;

typedef struct {
    StepKind kind;
    OwnerId owner;         /* The thread or fiber that steps. */
    ptrdiff_t height;      /* Of the frame that it started in, above the base of its stack or fiber. */
    const Instruction *ip; /* Where it started. */
    int32_t line;
} JavaStep;

typedef struct {
    _Atomic uint32_t version, hooked_version;
    uint32_t breakpoint_count;
    JavaBreakpoint breakpoints[DEBUGGER_BREAKPOINT_LIMIT];
    JavaStep step;
} Debugger;

extern Debugger debugger;
extern const bool debugger_needs_poll; /* See 2. */

void debugger_set_hooks(void);

__attribute__((always_inline, artificial)) static inline void debugger_poll(void) {
    if (__builtin_expect(debugger.version != debugger.hooked_version, 0))
        debugger_set_hooks();
}

/* The thread is about to run self->ip. Bit n of `reached` stands for debugger.breakpoints[n]. */
void debugger_stop(Thread *self, uint64_t reached, bool step_ended);
