/* vm/interpreter/interpreter.c: entering the interpreter from C, and going on after a slow path.
 * Each call from C pushes an entry frame, which looks to the callee like any caller. */
#include "vm/classes/dispatch.h"
#include "vm/exceptions.h"
#include "vm/gdb/debugger.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/interpreter/entry.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/unwind.h"
#include "vm/threading/lifecycle.h"
#include "vm/translator/translator.h"

/* Returns to C. With tail calls this is the one handler that returns. */
HANDLER(op_leave) { save_state(ip + 1, frame, self); }

const Instruction entry_instructions[] = {
    [ENTRY_CALL_SITE] = {.result = ENTRY_RESULT, .frame_size = ENTRY_FRAME_SIZE},
    [ENTRY_LEAVE] = {.handler = op_leave},
    [ENTRY_LEFT] = {.result = 0},
};

SLOW_PATH void op_resume(PARAMETERS) {
    if (self->exception != NULL)
        unwind(self);
#ifdef BOBBIN_TAIL_CALLS
    return run_saved(self, atomic_load_explicit(&self->ip->handler, memory_order_acquire));
#endif
}

SLOW_PATH void op_poll(PARAMETERS) {
    save_state(ip, frame, self);
    thread_poll(self);
    return resume(self);
}

/* The dispatch loop. With tail calls it turns once: the first handler jumps to the next, and so on to op_leave. */
static void interpret(Thread *self) {
    while (self->ip != &entry_instructions[ENTRY_LEFT]) {
        debugger_poll();
        run_saved(self, atomic_load_explicit(&self->ip->handler, memory_order_acquire));
    }
}

/* Pushes an entry frame and the arguments above it. Until it has code, the collector sees them as `pending`'s. */
static Slot *push_entry(Thread *self, Method *pending, const Slot *arguments) {
    Slot *entry = stack_free_slots(self);
    if (entry > self->stack_limit)
        throw_stack_overflow(self);
    if (entry > self->stack_limit || !c_stack_check(self))
        return NULL;
    entry[HEADER_CODE].code = NULL;
    entry[HEADER_CALL_SITE].ip = self->ip;
    entry[ENTRY_PREVIOUS] = slot_long(self->frame != NULL ? entry - self->frame : 0);
    entry[ENTRY_PENDING] = slot_ref(pending);
    for (int index = 0; index < pending->argument_count; index++)
        entry[ENTRY_FRAME_SIZE + index] = arguments[index];
    save_state(&entry_instructions[ENTRY_CALL_SITE], entry, self);
    return entry;
}

/* Runs `code`, unless it is NULL because something was thrown, and pops the entry frame. */
static Slot run_entry(Thread *self, Slot *entry, Code *code) {
    entry[ENTRY_PENDING] = slot_ref(NULL);
    if (code != NULL) {
        Slot *frame = entry + ENTRY_FRAME_SIZE;
        frame[HEADER_CODE].code = code;
        frame[HEADER_CALL_SITE].ip = &entry_instructions[ENTRY_CALL_SITE];
        save_state(code->instructions, frame, self);
        Slot *outer = self->entry;
        self->entry = entry;
        interpret(self);
        self->entry = outer;
    }
    save_state(entry[HEADER_CALL_SITE].ip, entry_previous(entry), self);
    return self->exception == NULL ? entry[ENTRY_RESULT] : slot_long(0);
}

Slot call_method(Thread *self, Method *method, const Slot *arguments) {
    Slot *entry = push_entry(self, method, arguments);
    if (entry == NULL)
        return slot_long(0);
    bool ready = !method_is_static(method) || class_initialize(self, method->class);
    return run_entry(self, entry, ready ? method_code(self, method) : NULL);
}

Slot call_virtual(Thread *self, Method *declared, const Slot *arguments) {
    if (arguments[0].ref == NULL) {
        throw_null_pointer(self);
        return slot_long(0);
    }
    Slot *entry = push_entry(self, declared, arguments);
    return entry != NULL ? run_entry(self, entry, link_select(self, arguments[0].ref->class, declared)) : slot_long(0);
}

Slot call_known(Thread *self, KnownMethod *known, const Slot *arguments) {
    Method *method = known_method(known);
    bool exact = method_is_static(method) || method->name[0] == '<';
    return exact ? call_method(self, method, arguments) : call_virtual(self, method, arguments);
}

Object *call_new(Thread *self, Method *constructor, const Slot *arguments) {
    Slot all[UINT8_MAX + 1];
    all[0] = slot_ref(NULL);
    for (int index = 1; index < constructor->argument_count; index++)
        all[index] = arguments[index - 1];
    Slot *entry = push_entry(self, constructor, all);
    if (entry == NULL)
        return NULL;
    Object *object = class_initialize(self, constructor->class) ? object_new(self, constructor->class) : NULL;
    KEEP(self, object);
    entry[ENTRY_FRAME_SIZE] = slot_ref(object);
    run_entry(self, entry, object != NULL ? method_code(self, constructor) : NULL);
    return self->exception == NULL ? object : NULL;
}

void call_instead(Thread *self, Method *method, const Slot *arguments) {
    Code *code = method_code(self, method);
    if (code == NULL)
        return;
    for (int index = 0; index < method->argument_count; index++)
        self->frame[index] = arguments[index];
    self->frame[HEADER_CODE].code = code;
    self->ip = code->instructions;
}
