#include "vm/fibers/continuation.h"

#include "threads/event.h"
#include "vm/backtrace.h"
#include "vm/exceptions.h"
#include "vm/fibers/fiber.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/entry.h"
#include "vm/interpreter/handler.h"
#include "vm/translator/translator.h"
#include <string.h>

enum {
    BASE_SLOTS = sizeof(Base) / sizeof(Slot),
    BASE_FRAME_SIZE = BASE_SLOTS + HEADER_SLOTS,
    MOST_ROOM_PER_SLOT = 4, /* An array that is larger still is given up, so that a deep past costs nothing. */
};

_Static_assert(offsetof(SavedFrames, frames) == offsetof(SavedFrames, previous) + sizeof(Base),
               "saved frames must lie as far from their entry frame as running ones do");

static Base *outer_base(const Base *base) { return base->outer != 0 ? (Base *)((Slot *)base - base->outer) : NULL; }
static Object *holder_of(const Base *base) { return entry_previous((Slot *)base)[0].ref; }
static Array *frames_of(const Base *base) { return (Array *)field_get(holder_of(base), &base->kind->frames).ref; }
static Slot *first_slot(Base *base) { return (Slot *)(base + 1); }

/* How many slots lie between the base and the end of a frame. */
static size_t extent(size_t top, const Instruction *ip) { return top + ip->frame_size - BASE_FRAME_SIZE; }

/* Makes the native that entered the top frame again. */
static void pop_base(Thread *self, Base *base, bool ended) {
    if (base == self->fiber_base)
        fiber_unmount(self, ended);
    self->base = outer_base(base);
    save_state(((Slot *)base)[HEADER_CALL_SITE].ip, entry_previous((Slot *)base), self);
}

/* The body has returned, or has thrown. */
HANDLER(op_continuation_end) {
    Base *base = (Base *)frame;
    field_set(holder_of(base), &base->kind->frames, slot_ref(NULL));
    pop_base(self, base, true);
    return resume_after(self);
}

static const Instruction base_instructions[] = {{.frame_size = BASE_FRAME_SIZE}, {.handler = op_continuation_end}};
const Instruction fiber_base_instructions[] = {{.frame_size = BASE_FRAME_SIZE}, {.handler = op_continuation_end}};

/* The base and `slots` more may reach into the stack's reserve: they may come from a stack that had a lower base. */
static Base *push_base(Thread *self, ContinuationKind *kind, size_t slots) {
    Slot *frame = stack_free_slots(self);
    if (frame + slots > self->stack_limit + STACK_RESERVE_SLOTS / 4) {
        throw_stack_overflow(self);
        return NULL;
    }
    frame[HEADER_CODE].code = NULL;
    frame[HEADER_CALL_SITE].ip = self->ip;
    Base *base = (Base *)frame;
    *base = (Base){.previous = slot_long(frame - self->frame),
                   .kind = kind,
                   .outer = self->base != NULL ? (uint32_t)(frame - (Slot *)self->base) : 0};
    return self->base = base;
}

static Base *begin(Thread *self, ContinuationKind *kind, const Instruction *call_site) {
    Code *code = method_code(self, known_method(&kind->body));
    Base *base = code != NULL ? push_base(self, kind, code->frame_size) : NULL;
    if (base == NULL)
        return NULL;
    Slot *frame = (Slot *)base + BASE_FRAME_SIZE;
    frame[HEADER_CODE].code = code;
    frame[HEADER_CALL_SITE].ip = call_site;
    frame[0] = slot_ref(holder_of(base));
    frame[1] = slot_int(false);
    save_state(code->instructions, frame, self);
    return base;
}

static Base *continuation_resume(Thread *self, ContinuationKind *kind, SavedFrames *saved) {
    size_t slots = extent(saved->top, saved->ip);
    Base *base = push_base(self, kind, slots);
    if (base == NULL)
        return NULL;
    memcpy(first_slot(base), saved->frames, slots * sizeof(Slot));
    self->base = (Base *)((Slot *)base + saved->innermost);
    save_state(saved->ip, (Slot *)base + saved->top, self);
    if (saved->has_yielded)
        self->frame[self->ip++->result] = slot_int(NOT_PINNED);
    saved->top = 0;
    if (kind->note_suspended != NULL)
        kind->note_suspended(holder_of(base), false);
    return base;
}

Base *continuation_enter(Thread *self, ContinuationKind *kind, bool is_fiber) {
    Array *frames = (Array *)field_get(self->frame[0].ref, &kind->frames).ref;
    if (frames == NULL)
        return begin(self, kind, is_fiber ? fiber_base_instructions : base_instructions);
    return continuation_resume(self, kind, (SavedFrames *)frames->elements);
}

static bool holds_monitor(Slot *frame, const Instruction *ip) {
    Object *locked;
    return frame[HEADER_CODE].code->uses_monitors && frame_locked_objects(stack_frame_at(frame, ip), &locked, 1) > 0;
}

Pinning continuation_pinning(const Thread *self, const Base *base, Frame *culprit) {
    bool monitors_pin = base != self->fiber_base || !self->fiber->kind->carries_monitors;
    if (!monitors_pin && self->entry < (const Slot *)base && self->base == base && base->pins == 0)
        return NOT_PINNED; /* The usual case, known without a look at the frames. */
    const Base *inner = self->base;
    const Instruction *ip = self->ip;
    for (Slot *frame = self->frame;; ip = frame[HEADER_CALL_SITE].ip, frame -= ip->frame_size) {
        Pinning pinning = NOT_PINNED;
        if (!frame_is_entry(frame))
            pinning = monitors_pin && holds_monitor(frame, ip) ? PINNED_BY_MONITOR : NOT_PINNED;
        else if (frame != (Slot *)inner || (inner != base && !inner->kind->nests))
            pinning = PINNED_BY_NATIVE_FRAME;
        else if (inner->pins > 0)
            pinning = PINNED_BY_CRITICAL_SECTION;
        else if (inner == base)
            return NOT_PINNED;
        else
            inner = outer_base(inner);
        if (pinning != NOT_PINNED) {
            *culprit = pinning != PINNED_BY_CRITICAL_SECTION ? stack_frame_at(frame, ip) : stack_top(self);
            return pinning;
        }
    }
}

static void report_pinned(const Thread *self, Pinning pinning, Frame culprit) {
    static const char *const causes[] = {[PINNED_BY_CRITICAL_SECTION] = "in a critical section at ",
                                         [PINNED_BY_NATIVE_FRAME] = "by a call through C from ",
                                         [PINNED_BY_MONITOR] = "by a monitor held in "};
    Buffer text = {0};
    buffer_append_text(&text, causes[pinning]);
    backtrace_describe(&text, backtrace_entry_of(culprit));
    event_emit(EVENT_FIBER_PINNED, fiber_event(self->current, buffer_text(&text)));
    buffer_free(&text);
}

bool continuation_prepare(Thread *self, Base *base, Pinning *pinning) {
    Frame culprit;
    *pinning = continuation_pinning(self, base, &culprit);
    if (*pinning != NOT_PINNED) {
        if (event_is_on(CATEGORY_FIBER))
            report_pinned(self, *pinning, culprit);
        return false;
    }
    size_t length = sizeof(SavedFrames) / sizeof(Slot) + extent((size_t)(self->frame - (Slot *)base), self->ip);
    Array *frames = frames_of(base);
    size_t room = frames != NULL ? (size_t)frames->length : 0;
    if (room >= length && room <= MOST_ROOM_PER_SLOT * length)
        return true;
    /* A stack that has grown once may well grow again. */
    frames = array_new(self, class_saved_frames(), (int32_t)(room > 0 && room < length ? length + length / 4 : length));
    if (frames != NULL)
        field_set(holder_of(base), &base->kind->frames, slot_ref(frames));
    return frames != NULL;
}

static void save_frames(Thread *self, Base *base, bool has_yielded) {
    SavedFrames *saved = (SavedFrames *)frames_of(base)->elements;
    saved->ip = self->ip;
    saved->top = (uint32_t)(self->frame - (Slot *)base);
    saved->innermost = (uint32_t)((Slot *)self->base - (Slot *)base);
    saved->has_yielded = has_yielded;
    memcpy(saved->frames, first_slot(base), extent(saved->top, saved->ip) * sizeof(Slot));
    if (base->kind->note_suspended != NULL)
        base->kind->note_suspended(holder_of(base), true);
    pop_base(self, base, false);
    self->ip++;
}

void continuation_suspend(Thread *self, Base *base) { save_frames(self, base, false); }

int32_t continuation_yield(Thread *self, Base *base) {
    Pinning pinning;
    if (continuation_prepare(self, base, &pinning))
        save_frames(self, base, true);
    return (int32_t)pinning;
}

Base *continuation_find(const Thread *self, const ContinuationKind *kind) {
    Base *base = self->base;
    while (base != NULL && base->kind != kind)
        base = outer_base(base);
    return base;
}

Frame continuation_caller(const Base *base) {
    Slot *frame = (Slot *)base;
    return stack_caller(stack_frame_at(entry_previous(frame), frame[HEADER_CALL_SITE].ip));
}

Frame saved_frames_top(SavedFrames *saved) {
    if (saved->top == 0)
        return (Frame){0};
    Frame top = stack_frame_at(&saved->previous + saved->top, saved->ip);
    return saved->has_yielded ? stack_caller(top) : top;
}

void saved_frames_visit(Array *frames, RootVisitor visit, void (*keep)(Class *)) {
    SavedFrames *saved = (SavedFrames *)frames->elements;
    if (saved->top != 0)
        stack_visit_frames(&saved->previous + saved->top, saved->ip, visit, keep);
}
