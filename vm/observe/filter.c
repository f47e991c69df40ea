#include "vm/observe/filter.h"

#include "classfile/descriptor.h"
#include "vm/backtrace.h"
#include "vm/classes/loader.h"
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { SEARCH_DEPTH = 64 }; /* So that an event's cost does not grow with the stack. */

/* `name` starts with a class's name, in which the package takes `package_length` characters. */
static bool matches(const char *filter, const Buffer *name, size_t package_length) {
    char *patterns = allocation_checked(strdup(filter));
    bool found = false;
    for (char *rest = patterns, *pattern; !found && (pattern = strsep(&rest, ",")) != NULL;)
        found = fnmatch(pattern, name->data, 0) == 0 || fnmatch(pattern, name->data + package_length, 0) == 0;
    free(patterns);
    return found;
}

static bool selects_name(const char *filter, const Class *class, const char *method) {
    const char *slash = strrchr(class->name, '/');
    size_t package_length = slash != NULL ? (size_t)(slash + 1 - class->name) : 0;
    Buffer name = {0};
    descriptor_print_binary_name(&name, class->name);
    size_t class_length = name.length;
    buffer_printf(&name, ".%s", method != NULL ? method : "");
    bool found = method != NULL && matches(filter, &name, package_length);
    for (const char *end = name.data + class_length; !found && end != NULL; end = strrchr(name.data, '$')) {
        buffer_truncate(&name, (size_t)(end - name.data));
        found = name.length > package_length && matches(filter, &name, package_length);
    }
    buffer_free(&name);
    return found;
}

bool filter_selects_class(const char *filter, const Class *class) { return selects_name(filter, class, NULL); }

bool filter_selects(const char *filter, const Method *method) {
    if (method_is_hidden(method))
        return false;
    if (filter == NULL)
        return method->class->loader->kind >= LOADER_APPLICATION && !method->class->trusted;
    return selects_name(filter, method->class, method->name);
}

Frame filter_find_frame(const char *filter, Frame top) {
    int depth = 0;
    for (Frame frame = top; frame.method != NULL && depth++ < SEARCH_DEPTH; frame = stack_caller(frame))
        if (filter_selects(filter, frame.method))
            return frame;
    return (Frame){0};
}
