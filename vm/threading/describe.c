#include "vm/threading/describe.h"

#include "threads/safepoint.h"
#include "vm/threading/java_thread.h"
#include <inttypes.h>
#include <stdlib.h>

void describe_thread(Buffer *text, const Thread *thread) {
    char *name =
        thread->object != NULL && java_thread_is_alive(thread->object) ? java_thread_name(thread->object) : NULL;
    buffer_printf(text, "\"%s\"", name != NULL ? name : thread->native.name);
    free(name);
}

void describe_fiber(Buffer *text, const Fiber *fiber) {
    char *name = java_thread_name(fiber->thread);
    buffer_printf(text, "%s #%" PRId64, fiber->kind->name, java_thread_id(fiber->thread));
    if (*name != '\0')
        buffer_printf(text, " \"%s\"", name);
    free(name);
}

void describe_object(Buffer *text, const Object *object) {
    buffer_printf(text, "<0x%016" PRIxPTR "> (a %s", (uintptr_t)object, class_java_name(object->class));
    if (object->class->shape == SHAPE_MIRROR)
        buffer_printf(text, " for %s", class_java_name(mirror_class(object)));
    buffer_append_char(text, ')');
}

void describe_frame(Buffer *text, BacktraceEntry frame) {
    buffer_append_text(text, "\tat ");
    backtrace_describe(text, frame);
    buffer_append_char(text, '\n');
}

void describe_print(Thread *self, FILE *stream, Buffer *text) {
    safepoint_enter(&self->native);
    fputs(buffer_text(text), stream);
    fflush(stream);
    safepoint_leave(&self->native);
    buffer_free(text);
}
