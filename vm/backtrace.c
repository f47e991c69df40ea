/* A backtrace is a long[] that holds a Snapshot. If some of its classes could be unloaded, it is instead an Object[] of
 * that array and then their loaders. */
#include "vm/backtrace.h"

#include "classfile/attributes.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/classes/module.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    uint32_t count;
    bool hides_top;
    BacktraceEntry entries[];
} Snapshot;

enum { LINE_NATIVE = -2 };

static KnownField backtrace_field = {.class = "java/lang/Throwable", .name = "backtrace"};
static KnownField depth_field = {.class = "java/lang/Throwable", .name = "depth"};
static const char element_class[] = "java/lang/StackTraceElement";

bool method_is_hidden(const Method *method) {
    return method->class->hidden || ((method->info->annotations & ANNOTATION_HIDDEN) && method->class->trusted);
}

int method_line(const Method *method, int bytecode_offset) {
    if (method->access & ACC_NATIVE)
        return LINE_NATIVE;
    return method_info_line(method->class->file, method->info, bytecode_offset > 0 ? bytecode_offset : 0);
}

static size_t backtrace_collect(Frame top, BacktraceEntry *entries, size_t capacity) {
    size_t count = 0;
    for (Frame frame = top; frame.method != NULL && count < capacity; frame = stack_caller(frame))
        if (!method_is_hidden(frame.method))
            entries[count++] = backtrace_entry_of(frame);
    return count;
}

void backtrace_describe(Buffer *text, BacktraceEntry entry) {
    Symbol source = classfile_source_file(entry.method->class->file);
    int line = method_line(entry.method, entry.bytecode_offset);
    buffer_printf(text, "%s.%s(", class_java_name(entry.method->class), entry.method->name);
    buffer_append_text(text, line == LINE_NATIVE ? "Native Method" : source != NULL ? source : "Unknown Source");
    if (source != NULL && line >= 0)
        buffer_printf(text, ":%d", line);
    buffer_append_char(text, ')');
}

void backtrace_print(const Thread *thread) {
    size_t depth = 0;
    Buffer line = {0};
    for (Frame frame = stack_top(thread); frame.method != NULL && depth++ < BACKTRACE_LIMIT;
         frame = stack_caller(frame)) {
        buffer_truncate(&line, 0);
        backtrace_describe(&line, backtrace_entry_of(frame));
        dprintf(STDERR_FILENO, "\tat %s\n", buffer_text(&line));
    }
    buffer_free(&line);
}

static Snapshot *snapshot_of(const Object *backtrace) {
    const Array *array = (const Array *)backtrace;
    if (backtrace->class->shape == SHAPE_REFERENCE_ARRAY)
        array = (const Array *)array_references(array)[0];
    return (Snapshot *)array->elements;
}

size_t backtrace_length(const Object *backtrace) { return snapshot_of(backtrace)->count; }
BacktraceEntry backtrace_entry(const Object *backtrace, size_t index) { return snapshot_of(backtrace)->entries[index]; }
bool backtrace_hides_top(const Object *backtrace) { return snapshot_of(backtrace)->hides_top; }

static Object *new_keeping(Thread *self, const BacktraceEntry *entries, size_t count, Object **loaders,
                           size_t loader_count) {
    __attribute__((cleanup(handle_close))) Handle handle = handle_open(self, &handle, loaders, loader_count);
    size_t size = sizeof(Snapshot) + count * sizeof *entries;
    Array *words = array_new_of(self, class_primitive('J'), size / sizeof(int64_t));
    if (words == NULL)
        return NULL;
    Snapshot *snapshot = (Snapshot *)words->elements;
    snapshot->count = count;
    for (size_t i = 0; i < count; i++)
        snapshot->entries[i] = entries[i];
    if (loader_count == 0)
        return &words->object;
    KEEP(self, words);
    Array *holder = array_new_of(self, known_class(&object_class), 1 + loader_count);
    if (holder != NULL) {
        array_references(holder)[0] = &words->object;
        memcpy(array_references(holder) + 1, loaders, loader_count * sizeof *loaders);
    }
    return (Object *)holder;
}

static Object *backtrace_new(Thread *self, const BacktraceEntry *entries, size_t count) {
    Buffer loaders = {0};
    const Loader *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const Loader *loader = entries[i].method->class->home;
        if (!loader_is_permanent(loader) && loader != last) {
            buffer_append(&loaders, &loader->object, sizeof(Object *));
            last = loader;
        }
    }
    Object *backtrace = new_keeping(self, entries, count, (Object **)loaders.data, loaders.length / sizeof(Object *));
    buffer_free(&loaders);
    return backtrace;
}

/* Passes the frames in which one of the throwable's classes runs a method of that name. */
static Frame skip_frames(Frame frame, const Class *class, const char *name) {
    while (frame.method != NULL && class_is_subtype(class, frame.method->class) &&
           strcmp(frame.method->name, name) == 0)
        frame = stack_caller(frame);
    return frame;
}

void backtrace_fill_in(Thread *self, Object *throwable) {
    KEEP(self, throwable);
    Frame top = skip_frames(stack_top(self), throwable->class, "fillInStackTrace");
    top = skip_frames(top, throwable->class, "<init>");
    BacktraceEntry entries[BACKTRACE_LIMIT];
    size_t count = backtrace_collect(top, entries, BACKTRACE_LIMIT);
    Object *backtrace = backtrace_new(self, entries, count);
    if (backtrace == NULL)
        return;
    snapshot_of(backtrace)->hides_top = top.method != NULL && method_is_hidden(top.method);
    field_set(throwable, &backtrace_field, slot_ref(backtrace));
    field_set(throwable, &depth_field, slot_int(count));
}

void backtrace_copy(Object *throwable, const Object *original) {
    field_set(throwable, &backtrace_field, field_get(original, &backtrace_field));
    field_set(throwable, &depth_field, field_get(original, &depth_field));
}

void backtrace_fill_element(Thread *self, Object *element, BacktraceEntry entry) {
    static KnownField mirror_field = {.class = element_class, .name = "declaringClassObject"};
    static KnownField line_field = {.class = element_class, .name = "lineNumber"};
    static KnownField loader_field = {.class = element_class, .name = "classLoaderName"};
    static KnownField loader_name = {.class = "java/lang/ClassLoader", .name = "name"};
    static KnownField text_fields[] = {{.class = element_class, .name = "declaringClass"},
                                       {.class = element_class, .name = "methodName"},
                                       {.class = element_class, .name = "fileName"},
                                       {.class = element_class, .name = "moduleName"},
                                       {.class = element_class, .name = "moduleVersion"}};
    KEEP(self, element);
    Class *class = entry.method->class;
    Object *mirror = class_mirror(self, class);
    if (mirror == NULL)
        return;
    field_set(element, &mirror_field, slot_ref(mirror));
    field_set(element, &line_field, slot_int(method_line(entry.method, entry.bytecode_offset)));
    if (class->loader->object != NULL)
        field_set(element, &loader_field, field_get(class->loader->object, &loader_name));
    Symbol texts[] = {class_java_name(class), entry.method->name, classfile_source_file(class->file),
                      class->module->name, class->module->version};
    for (size_t i = 0; i < sizeof texts / sizeof *texts && self->exception == NULL; i++) {
        Object *string = string_literal(self, texts[i]);
        field_set(element, &text_fields[i], slot_ref(string));
    }
}
