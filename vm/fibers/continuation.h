/* vm/fibers/continuation.h: a run of guest frames that can be set aside in the heap and taken up again on any thread.
 *
 *     ... caller ] [ the native that entered ] [ Base ] [ body ] [ callee ] ... [ top ]
 *                    slot 0: the holder                 \________ these move ________/
 *
 *  1. Frames hold no stack address, so each direction is one memcpy.
 *  2. The holder is the Java object that stands for the continuation. One of its fields has the saved frames, in an
 *     array that is used again and again. The collector visits them as it would a stack.
 *  3. A C frame cannot move. While one lies above the base, the continuation is pinned.
 *  4. Entering and suspending change self->frame and self->ip. The native or handler that asks must then return. */
#pragma once

#include "vm/classes/known.h"
#include "vm/interpreter/instruction.h"
#include "vm/interpreter/stack.h"

typedef struct {
    KnownField frames; /* Of the holder. */
    KnownMethod body;  /* Static and void. It takes the holder, and perhaps a boolean, which is false. */
    bool nests;        /* It can be suspended along with a continuation around it, without knowing. */
    void (*note_suspended)(Object *holder, bool suspended); /* Optional. */
} ContinuationKind;

/* An entry frame (see vm/interpreter/entry.h) that leads back to a native method instead of to C. */
typedef struct Base {
    Slot previous, pending;
    ContinuationKind *kind;
    uint32_t outer; /* How many slots below it the next Base lies; zero if there is none. */
    uint32_t pins;  /* Open critical sections. */
} Base;

/* The elements of a saved-frames array. Up to `pending` it passes for the entry frame at the bottom of a stack. */
typedef struct {
    Code *no_code;
    const Instruction *ip; /* Of the top frame. */
    Slot previous, pending;
    uint32_t top;       /* The top frame, in slots from `previous`. Zero unless it is suspended. */
    uint32_t innermost; /* Likewise the innermost Base that was suspended with it; zero if none was. */
    bool has_yielded;   /* The top frame is the native that asked to suspend, and is about to return. */
    Slot frames[];
} SavedFrames;

/* The numbers are those of jdk.internal.vm.Continuation. */
typedef enum { NOT_PINNED, PINNED_BY_CRITICAL_SECTION = 2, PINNED_BY_NATIVE_FRAME, PINNED_BY_MONITOR } Pinning;

/* The call site of a fiber's body. Stack traces end there. */
extern const Instruction fiber_base_instructions[];

/* For a native whose first argument is the holder: calls the body, or goes on where it was suspended. The native
 * returns when the body ends or is suspended. The result is the new base, or NULL if it threw. */
Base *continuation_enter(Thread *self, ContinuationKind *kind, bool is_fiber);

/* For a native that returns an int. It returns zero once the continuation is entered again, or else a Pinning now. */
int32_t continuation_yield(Thread *self, Base *base);

/* The steps of a yield. Only `prepare` reaches a safepoint. It is false if the continuation is pinned, or with an
 * exception if there is no room. After `suspend`, the current instruction will be the next to run. */
Pinning continuation_pinning(const Thread *self, const Base *base, Frame *culprit);
bool continuation_prepare(Thread *self, Base *base, Pinning *pinning);
void continuation_suspend(Thread *self, Base *base);

Base *continuation_find(const Thread *self, const ContinuationKind *kind); /* The innermost; NULL if none. */
Frame continuation_caller(const Base *base); /* The frame that called the native that entered it. */

Frame saved_frames_top(SavedFrames *saved); /* Good until the next safepoint. No frame, unless it is suspended. */
void saved_frames_visit(Array *frames, RootVisitor visit, void (*keep)(Class *));
