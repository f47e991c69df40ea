/* vm/interpreter/entry.h: the frame by which C enters Java. Its header has no Code, and in place of a call site it has
 * the instruction at which the thread left Java, if it had been there. */
#pragma once

#include "vm/classes/class.h"
#include "vm/interpreter/instruction.h"

enum {
    ENTRY_PREVIOUS, /* How many slots below it the previous frame lies; zero if there is none. */
    ENTRY_PENDING,  /* A Method whose arguments are in place while its class is made ready; else NULL. */
    ENTRY_RESULT,
    ENTRY_FRAME_SIZE = ENTRY_RESULT + 1 + HEADER_SLOTS
};

enum { ENTRY_CALL_SITE, ENTRY_LEAVE, ENTRY_LEFT };
extern const Instruction entry_instructions[];

static inline bool frame_is_entry(const Slot *frame) { return frame[HEADER_CODE].code == NULL; }
static inline Slot *entry_previous(Slot *entry) {
    return entry[ENTRY_PREVIOUS].j != 0 ? entry - entry[ENTRY_PREVIOUS].j : NULL;
}
static inline Method *entry_pending(const Slot *entry) { return (Method *)entry[ENTRY_PENDING].ref; }

/* Where the next frame can start. */
static inline Slot *stack_free_slots(const Thread *thread) {
    if (thread->frame == NULL)
        return thread->stack_base + HEADER_SLOTS;
    Slot *top = thread->frame + thread->ip->frame_size;
    bool holds_arguments = frame_is_entry(thread->frame) && entry_pending(thread->frame) != NULL;
    return holds_arguments ? top + entry_pending(thread->frame)->argument_count + HEADER_SLOTS : top;
}
