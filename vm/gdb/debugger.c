#include "vm/gdb/debugger.h"

#include "classfile/attributes.h"
#include "vm/classes/class.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/rewrite.h"
#include "vm/interpreter/stack.h"

#include <string.h>

Debugger debugger;

#ifdef BOBBIN_TAIL_CALLS
const bool debugger_needs_poll = true;
#else
const bool debugger_needs_poll = false;
#endif

/* The empty assembly keeps the call, and the arguments where gdb can read them. */
__attribute__((noinline)) void debugger_stop(Thread *self, uint64_t reached, bool step_ended) {
    __asm__ volatile("" : : "r"(self), "r"(reached), "r"(step_ended) : "memory");
}

static bool is_prologue(const Code *code, const Instruction *ip) { return code_origin(code, ip)->traits & AT_ENTRY; }

static int line_at(const Code *code, const Instruction *ip) {
    if (ip < code->instructions || is_prologue(code, ip))
        return -1;
    return method_info_line(code->method->class->file, code->method->info, code_origin(code, ip)->bytecode_offset);
}

/* A native method is all prologue. */
static bool starts_method(const Code *code, const Instruction *ip) {
    if (code->method->access & ACC_NATIVE)
        return ip == code->instructions + code->locked_from;
    return !is_prologue(code, ip) && (ip == code->instructions || is_prologue(code, ip - 1));
}

/* "Entry", "Map$Entry" and "java/util/Map$Entry" all name the last. */
static bool names_class(const char *ending, const Class *class) {
    size_t length = strlen(ending), whole = symbol_length(class->name);
    if (length == 0 || length > whole)
        return length == 0;
    const char *start = class->name + whole - length;
    return strcmp(start, ending) == 0 && (start == class->name || start[-1] == '/' || start[-1] == '$');
}

static bool names_method(const JavaBreakpoint *breakpoint, const Method *method) {
    return strcmp(breakpoint->method, method->name) == 0 && names_class(breakpoint->owner, method->class);
}

static bool starts_line(const JavaBreakpoint *breakpoint, const Code *code, const Instruction *ip) {
    Symbol file = classfile_source_file(code->method->class->file);
    return file != NULL && strcmp(file, breakpoint->owner) == 0 && line_at(code, ip) == breakpoint->line &&
           line_at(code, ip - 1) != breakpoint->line;
}

static uint64_t breakpoints_at(const Code *code, const Instruction *ip) {
    uint64_t found = 0;
    for (uint32_t index = 0; index < debugger.breakpoint_count; index++) {
        const JavaBreakpoint *breakpoint = &debugger.breakpoints[index];
        if (breakpoint->line != 0 ? starts_line(breakpoint, code, ip)
                                  : names_method(breakpoint, code->method) && starts_method(code, ip))
            found |= UINT64_C(1) << index;
    }
    return found;
}

/* A fiber may go on at another height of another carrier's stack. */
static const Slot *starting_frame(const Thread *self) {
    return (self->fiber_base != NULL ? (const Slot *)self->fiber_base : self->stack_base) + debugger.step.height;
}

/* True inside Java code that the VM has called for its own ends since the step began: to load a class, say. */
static bool is_in_detour(Thread *self) {
    const Slot *start = starting_frame(self);
    for (Frame frame = stack_top(self); frame.method != NULL && frame.slots > start; frame = stack_caller(frame))
        if (frame.called_from_c)
            return true;
    return false;
}

static bool step_ends(Thread *self) {
    const JavaStep *step = &debugger.step;
    if (step->kind == STEP_NONE || step->owner != self->native.owner_id)
        return false;
    const Code *code = self->frame[HEADER_CODE].code;
    ptrdiff_t rise = self->frame - starting_frame(self);
    if (rise > 0 && (step->kind == STEP_OVER || step->kind == STEP_OUT || is_in_detour(self)))
        return false;
    if (is_prologue(code, self->ip))
        return step->kind == STEP_INTO && rise > 0 && starts_method(code, self->ip);
    if (step->kind == STEP_BYTECODE)
        return true;
    int line = line_at(code, self->ip);
    if (line < 0 && code->method->class->hidden) /* The glue of a lambda or a method handle. */
        return false;
    return rise != 0 || (step->kind != STEP_OUT && (line != step->line || self->ip <= step->ip));
}

/* The instruction will bind its native method, and then run again. */
static bool is_about_to_bind(Thread *self) {
    const Code *code = self->frame[HEADER_CODE].code;
    return instruction_handler(self->ip) == op_native && code->method->native == NULL;
}

static void arrive(Thread *self, uint64_t reached) {
    bool step_ended = step_ends(self);
    if ((reached == 0 && !step_ended) || is_about_to_bind(self))
        return;
    debugger_stop(self, reached, step_ended);
    debugger_poll();
}

static bool wants_breakpoint(const Code *code, const Instruction *ip) { return breakpoints_at(code, ip) != 0; }

static void run_breakpoint(Thread *self) { arrive(self, breakpoints_at(self->frame[HEADER_CODE].code, self->ip)); }

static bool wants_step(const Code *code, const Instruction *ip) { return debugger.step.kind != STEP_NONE; }

/* Where there is a breakpoint as well, its hook does for both, so that the thread stops once. */
static void run_step(Thread *self) {
    if (debugger.step.kind != STEP_NONE &&
        !(code_origin(self->frame[HEADER_CODE].code, self->ip)->hooks & 1U << HOOK_BREAKPOINT))
        arrive(self, 0);
}

void debugger_set_hooks(void) {
    uint32_t version = debugger.version;
    hook_install(HOOK_BREAKPOINT, (HookClient){wants_breakpoint, run_breakpoint});
    hook_install(HOOK_STEP, (HookClient){wants_step, run_step});
    debugger.hooked_version = version; /* Last, so that no other thread runs on while hooks are missing. */
}
