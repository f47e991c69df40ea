/* java.lang.StackWalker. callStackWalk fills a first batch of frames and calls back into Java, which consumes them and
 * asks for more through fetchStackFrames. The frames being walked lie below that call, so they hold still. */
#include "runtime-lib/fibers/fibers.h"
#include "runtime-lib/invoke/member_name.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/backtrace.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include <string.h>

/* StackStreamFactory's mode bits. JDK 25 makes the check of GET_CALLER_CLASS in Java. */
enum { CLASSES_ONLY = 0x2, GET_CALLER_CLASS = 0x4, SHOW_HIDDEN_FRAMES = 0x20 };

/* Java holds its address, as the "anchor". */
typedef struct {
    Frame next;
    int32_t mode;
    bool ends_with_fiber; /* The frames of the carrier are not shown. */
    Buffer saved;         /* A copy of a suspended continuation's frames, since those may move. */
} Walk;

static KnownField offset_field = {.class = "java/lang/StackFrameInfo", .name = "bci"};
static KnownField member_field = {.class = "java/lang/StackFrameInfo", .name = "memberName"}; /* JDK 17 and 21. */
static KnownField class_or_member_field = {.class = "java/lang/ClassFrameInfo", .name = "classOrMemberName"};
static KnownField resolved_target = {.class = "java/lang/invoke/ResolvedMethodName", .name = "vm_target"};

static Object *resolved_method_new(Thread *self, Method *method) {
    static KnownClass resolved_class = {.name = "java/lang/invoke/ResolvedMethodName"};
    Object *resolved = object_new_known(self, &resolved_class);
    KEEP(self, resolved);
    if (resolved == NULL || !fill_field(self, &resolved, "vmholder", class_mirror(self, method->class)))
        return NULL;
    field_set(resolved, &resolved_target, slot_long((intptr_t)method));
    return resolved;
}

/* JDK 25. */
static void fill_class_frame_info(Thread *self, Object *info, Method *method, bool class_only) {
    static KnownField flags = {.class = "java/lang/ClassFrameInfo", .name = "flags"};
    enum { RETAIN_CLASS_REFERENCE = 0x08000000 };
    KEEP(self, info);
    Object *subject = class_only ? class_mirror(self, method->class) : resolved_method_new(self, method);
    field_set(info, &class_or_member_field, slot_ref(subject));
    field_set(info, &flags,
              slot_int((field_get(info, &flags).i & RETAIN_CLASS_REFERENCE) | member_name_method_flags(method)));
}

static void store_frame(Thread *self, Array **frames, int32_t index, Frame frame, bool class_only) {
    Object *info = array_references(*frames)[index];
    if (!class_only)
        field_set(info, &offset_field, slot_int(frame_bytecode_offset(frame)));
    if (jdk.has_class_frame_info)
        fill_class_frame_info(self, info, frame.method, class_only);
    else if (class_only)
        fill_element(self, frames, index, class_mirror(self, frame.method->class));
    else
        member_name_set_method(self, field_get(info, &member_field).ref, frame.method, frame.method->class, false);
}

static bool walk_has_ended(const Walk *walk) {
    const Method *method = walk->next.method;
    return method == NULL || (walk->ends_with_fiber && strcmp(method->name, "enterSpecial") == 0 &&
                              strcmp(method->class->name, "jdk/internal/vm/Continuation") == 0);
}

/* Moves to the next frame that the walk shows. False at the end. */
static bool walk_find_shown(Walk *walk) {
    bool show_hidden = (walk->mode & SHOW_HIDDEN_FRAMES) && !(walk->mode & GET_CALLER_CLASS);
    while (!walk_has_ended(walk) && !show_hidden && method_is_hidden(walk->next.method))
        walk->next = stack_caller(walk->next);
    return !walk_has_ended(walk);
}

/* Fills `frames` from `start` up to at most `limit`, and returns the index after the last. */
static int32_t walk_fill(Thread *self, Walk *walk, Array *frames, int32_t start, int32_t limit) {
    KEEP(self, frames);
    int32_t end = start;
    while (end < limit && self->exception == NULL && walk_find_shown(walk)) {
        store_frame(self, &frames, end++, walk->next, walk->mode & CLASSES_ONLY);
        walk->next = stack_caller(walk->next);
    }
    return end;
}

/* `size` counts the frames wanted, except on JDK 25, where it counts the buffer's reserved elements too. */
static Object *walk_run(Thread *self, Object *stream, Walk *walk, int32_t skip, int32_t size, int32_t start,
                        Array *frames) {
    static KnownMethod consume = {.class = "java/lang/StackStreamFactory$AbstractStackWalker",
                                  .name = "doStackWalk",
                                  .descriptor = "(JIIII)Ljava/lang/Object;"};
    for (int32_t i = 0; i < skip && !walk_has_ended(walk); i++)
        walk->next = stack_caller(walk->next);
    if ((walk->mode & GET_CALLER_CLASS) && walk_find_shown(walk) &&
        method_is_annotated(walk->next.method, ANNOTATION_CALLER_SENSITIVE)) {
        throw_new(self, "java/lang/UnsupportedOperationException",
                  "StackWalker::getCallerClass called from @CallerSensitive %s.%s method",
                  class_java_name(walk->next.method->class), walk->next.method->name);
        return NULL;
    }
    KEEP(self, stream);
    int32_t end = walk_fill(self, walk, frames, start, jdk.has_class_frame_info ? size : start + size);
    if (self->exception != NULL)
        return NULL;
    Slot arguments[] = {slot_ref(stream), slot_long((intptr_t)walk),
                        slot_int(skip),   slot_int(jdk.has_class_frame_info ? end - start : size),
                        slot_int(start),  slot_int(end)};
    return call_known(self, &consume, arguments).ref;
}

/* The first frame below StackWalker's own. */
static Frame walker_client(const Thread *self) {
    static KnownClass walker = {.name = "java/lang/StackWalker"};
    Frame frame = stack_top(self);
    const Class *stream = frame.method->class;
    while (frame.method != NULL &&
           (frame.method->class == known_class(&walker) || class_is_subtype(frame.method->class, stream)))
        frame = stack_caller(frame);
    return frame;
}

static void walk_move_to(Walk *walk, const Object *continuation) {
    Array *frames = (Array *)field_get(continuation, &jdk_continuation.frames).ref;
    walk->next = (Frame){0};
    if (frames != NULL) {
        buffer_truncate(&walk->saved, 0);
        buffer_append(&walk->saved, frames->elements, (size_t)frames->length * sizeof(Slot));
        walk->next = saved_frames_top((SavedFrames *)walk->saved.data);
    }
}

static Object *StackWalker_callStackWalk25(Thread *self, Object *stream, int32_t mode, int32_t skip, Object *scope,
                                           Object *continuation, int32_t size, int32_t start, Array *frames) {
    KEEP(self, continuation); /* It keeps the classes of its frames. */
    Walk walk = {.next = walker_client(self), .mode = mode, .ends_with_fiber = scope != NULL};
    if (continuation != NULL)
        walk_move_to(&walk, continuation);
    Object *result = walk_run(self, stream, &walk, skip, size, start, frames);
    buffer_free(&walk.saved);
    return result;
}

static void StackWalker_setContinuation(Thread *self, Object *stream, int64_t anchor, Array *frames,
                                        Object *continuation) {
    walk_move_to((Walk *)(intptr_t)anchor, continuation);
}

static Object *StackWalker_callStackWalk21(Thread *self, Object *stream, int64_t mode, int32_t skip, Object *scope,
                                           Object *continuation, int32_t size, int32_t start, Array *frames) {
    return StackWalker_callStackWalk25(self, stream, (int32_t)mode, skip, scope, continuation, size, start, frames);
}

static Object *StackWalker_callStackWalk17(Thread *self, Object *stream, int64_t mode, int32_t skip, int32_t size,
                                           int32_t start, Array *frames) {
    return StackWalker_callStackWalk25(self, stream, (int32_t)mode, skip, NULL, NULL, size, start, frames);
}

/* JDK 17 and 21 want the end index. */
static int32_t StackWalker_fetchStackFrames17(Thread *self, Object *stream, int64_t mode, int64_t anchor, int32_t size,
                                              int32_t start, Array *frames) {
    return walk_fill(self, (Walk *)(intptr_t)anchor, frames, start, start + size);
}

/* JDK 25 wants the count. */
static int32_t StackWalker_fetchStackFrames25(Thread *self, Object *stream, int32_t mode, int64_t anchor,
                                              int32_t last_count, int32_t size, int32_t start, Array *frames) {
    return walk_fill(self, (Walk *)(intptr_t)anchor, frames, start, size) - start;
}

static Method *frame_info_method(const Object *info) {
    if (!jdk.has_class_frame_info)
        return member_name_method(field_get(info, &member_field).ref);
    return (Method *)(intptr_t)field_get(field_get(info, &class_or_member_field).ref, &resolved_target).j;
}

static void StackTraceElement_initFromFrameInfo(Thread *self, Object *element, Object *info) {
    backtrace_fill_element(self, element, (BacktraceEntry){frame_info_method(info), field_get(info, &offset_field).i});
}

static void StackFrameInfo_expand(Thread *self, Object *info) {
    static KnownField name = {.class = "java/lang/StackFrameInfo", .name = "name"};
    static KnownField type = {.class = "java/lang/StackFrameInfo", .name = "type"};
    const Method *method = frame_info_method(info);
    KEEP(self, info);
    if (fill_text_if_null(self, &info, &name, method->name))
        fill_text_if_null(self, &info, &type, method->descriptor);
}

NATIVES(StackWalker_natives, "java/lang/StackStreamFactory$AbstractStackWalker",
        {"callStackWalk", "(JIII[Ljava/lang/Object;)Ljava/lang/Object;", StackWalker_callStackWalk17},
        {"callStackWalk",
         "(JILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)Ljava/lang/Object;",
         StackWalker_callStackWalk21},
        {"callStackWalk",
         "(IILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)Ljava/lang/Object;",
         StackWalker_callStackWalk25},
        {"setContinuation", NULL, StackWalker_setContinuation},
        {"fetchStackFrames", "(JJII[Ljava/lang/Object;)I", StackWalker_fetchStackFrames17},
        {"fetchStackFrames", "(IJIII[Ljava/lang/Object;)I", StackWalker_fetchStackFrames25});
NATIVES(StackFrameInfo_natives, "java/lang/StackFrameInfo", {"expandStackFrameInfo", NULL, StackFrameInfo_expand});
NATIVES(StackTraceElement_walker_natives, "java/lang/StackTraceElement",
        {"initStackTraceElement", NULL, StackTraceElement_initFromFrameInfo});
