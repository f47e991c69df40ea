#include "runtime-lib/lang/assertions.h"

#include "classfile/buffer.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/mirrors.h"
#include "runtime-lib/string_list.h"
#include "vm/classes/loader.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include <string.h>

/* In the order of the command line. Names have dots; the unnamed package's is empty. */
typedef struct {
    StringList names;
    Buffer enabled; /* A byte for each name. */
} Directives;

static Directives classes, packages;
static bool user_default, system_default;

void assertions_set(const char *scope, bool enabled) {
    if (scope == NULL) {
        user_default = enabled;
        return;
    }
    bool is_package = text_ends_with(scope, "...");
    Directives *directives = is_package ? &packages : &classes;
    string_list_add(&directives->names, is_package ? text_format("%.*s", (int)strlen(scope) - 3, scope) : scope);
    buffer_append_char(&directives->enabled, enabled);
}

void assertions_set_system(bool enabled) { system_default = enabled; }

/* The last directive for the first `length` characters of `name`, or NULL. */
static const char *find_directive(const Directives *directives, const char *name, size_t length) {
    for (size_t i = directives->names.count; i-- > 0;)
        if (strlen(directives->names.items[i]) == length && memcmp(directives->names.items[i], name, length) == 0)
            return &directives->enabled.data[i];
    return NULL;
}

/* The most specific directive wins: the class's, then its package's, then those of the packages around that. */
static bool Class_desiredAssertionStatus0(Thread *self, Object *mirror) {
    const Class *class = mirror_class(mirror);
    bool fallback = class->loader == &boot_loader ? system_default : user_default;
    if (classes.names.count == 0 && packages.names.count == 0)
        return fallback;
    const char *name = class_java_name(class), *dot = strrchr(name, '.');
    const char *directive = find_directive(&classes, name, strlen(name));
    if (directive == NULL && dot == NULL)
        directive = find_directive(&packages, "", 0);
    for (; directive == NULL && dot != NULL; dot = memrchr(name, '.', dot - name))
        directive = find_directive(&packages, name, dot - name);
    return directive != NULL ? *directive : fallback;
}

static Array *flags_new(Thread *self, const Buffer *enabled) {
    Array *flags = array_new_of(self, class_primitive('Z'), (int32_t)enabled->length);
    if (flags != NULL)
        memcpy(flags->elements, buffer_text(enabled), enabled->length);
    return flags;
}

/* A class loader takes a copy of the directives when the program first changes its assertion status. */
static Object *ClassLoader_retrieveDirectives(Thread *self) {
    static KnownMethod constructor = {
        .class = "java/lang/AssertionStatusDirectives", .name = "<init>", .descriptor = "()V"};
    Object *result = call_new(self, known_method(&constructor), NULL);
    KEEP(self, result);
    bool filled = result != NULL && fill_int_field(&result, "deflt", user_default) &&
                  fill_field(self, &result, "classes", string_array_new(self, &classes.names)) &&
                  fill_field(self, &result, "classEnabled", flags_new(self, &classes.enabled)) &&
                  fill_field(self, &result, "packages", string_array_new(self, &packages.names)) &&
                  fill_field(self, &result, "packageEnabled", flags_new(self, &packages.enabled));
    return filled ? result : NULL;
}

NATIVES(Class_natives, "java/lang/Class", {"desiredAssertionStatus0", NULL, Class_desiredAssertionStatus0});
NATIVES(ClassLoader_natives, "java/lang/ClassLoader", {"retrieveDirectives", NULL, ClassLoader_retrieveDirectives});
