/* vm/interpreter/stack.h: reading guest stacks. The thread must be the caller, or held in a safe region or at a
 * safepoint. Nothing here reaches a safepoint.
 *
 *     for (Frame frame = stack_top(thread); frame.method != NULL; frame = stack_caller(frame))
 *
 * Native methods have frames like any other. The frames by which C enters Java are passed over. While a
 * fiber is mounted the walk shows its frames alone. */
#pragma once

#include "vm/heap/roots.h"
#include "vm/thread.h"

typedef struct {
    Method *method; /* NULL past the last frame. */
    Slot *slots;
    const Instruction *ip;
    bool called_from_c; /* This frame was entered through call.h. */
} Frame;

Frame stack_top(const Thread *thread);
Frame stack_caller(Frame frame);
Frame stack_frame_at(Slot *slots, const Instruction *ip); /* The top of any chain of frames. */

int frame_bytecode_offset(Frame frame);
/* Fills in the objects that this frame has locked, innermost first, and returns how many, up to `capacity`. */
size_t frame_locked_objects(Frame frame, Object **objects, size_t capacity);

/* Visits each reference in the thread's frames. `keep`, unless NULL, is told the class of each running method. */
void stack_visit_roots(Thread *thread, RootVisitor visit, void (*keep)(Class *));
void stack_visit_frames(Slot *slots, const Instruction *ip, RootVisitor visit, void (*keep)(Class *));
