/* java.lang.Class: inner and enclosing classes, nests, and permitted subclasses. */
#include "classfile/constants.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"

static void list_add(Buffer *list, Class *class) { buffer_append(list, &class, sizeof(Class *)); }

/* Frees the list and gives its classes as a Class[], unless an exception is pending. */
static Array *list_finish(Thread *self, Buffer *list) {
    Array *mirrors =
        self->exception == NULL ? mirrors_new(self, (Class **)list->data, list->length / sizeof(Class *)) : NULL;
    buffer_free(list);
    return mirrors;
}

/* Reads entries of InnerClasses up to the next that is a member of `outer`. Returns its Class constant, or 0. */
static uint16_t next_member_class(const Class *outer, Reader *entries, unsigned *left) {
    while (*left > 0) {
        --*left;
        InnerClass entry = inner_class_next(outer->file, entries);
        if (constant_class_name(outer->file, entry.outer_class) == outer->name)
            return entry.inner_class;
    }
    return 0;
}

static Array *Class_getDeclaredClasses(Thread *self, Object *mirror) {
    Class *class = mirror_class(mirror);
    Buffer list = {0};
    Reader entries;
    unsigned left = class->file != NULL ? classfile_inner_classes(class->file, &entries) : 0;
    for (uint16_t index; self->exception == NULL && (index = next_member_class(class, &entries, &left)) != 0;)
        list_add(&list, resolve_class(self, class, index));
    return list_finish(self, &list);
}

static Object *Class_getDeclaringClass(Thread *self, Object *mirror) {
    Class *class = mirror_class(mirror);
    InnerClass entry;
    if (!class_own_inner_entry(class, &entry) || entry.outer_class == 0)
        return NULL;
    Class *outer = resolve_class(self, class, entry.outer_class);
    if (outer == NULL)
        return NULL;
    Reader entries;
    unsigned left = outer->file != NULL ? classfile_inner_classes(outer->file, &entries) : 0;
    for (uint16_t index; (index = next_member_class(outer, &entries, &left)) != 0;)
        if (constant_class_name(outer->file, index) == class->name)
            return class_mirror(self, outer);
    throw_new(self, "java/lang/IncompatibleClassChangeError", "%s and %s disagree on InnerClasses attribute",
              class_java_name(outer), class_java_name(class));
    return NULL;
}

static Object *Class_getSimpleBinaryName(Thread *self, Object *mirror) {
    InnerClass entry;
    bool named = class_own_inner_entry(mirror_class(mirror), &entry) && entry.simple_name != NULL;
    return named ? string_literal(self, entry.simple_name) : NULL;
}

/* Null, or {class, method name, method descriptor}. */
static Array *Class_getEnclosingMethod(Thread *self, Object *mirror) {
    Class *class = mirror_class(mirror);
    EnclosingMethod method = class->file != NULL ? classfile_enclosing_method(class->file) : (EnclosingMethod){0};
    if (method.class_index == 0)
        return NULL;
    Array *parts = array_new_of(self, known_class(&object_class), 3);
    KEEP(self, parts);
    bool filled = parts != NULL &&
                  fill_element(self, &parts, 0, mirror_or_null(self, resolve_class(self, class, method.class_index))) &&
                  fill_element(self, &parts, 1, string_new(self, method.name)) &&
                  fill_element(self, &parts, 2, string_new(self, method.descriptor));
    return filled ? parts : NULL;
}

static Object *Class_getNestHost(Thread *self, Object *mirror) {
    return mirror_or_null(self, class_nest_host(self, mirror_class(mirror)));
}

/* Adds the classes that `owner` names. One that fails to load is left out, as is one outside the nest of `host`, unless
 * that is NULL. */
static void list_add_loadable(Thread *self, Buffer *list, Class *owner, IndexList constants, const Class *host) {
    for (unsigned i = 0; i < constants.count && self->exception == NULL; i++) {
        Class *class = resolve_class(self, owner, index_list_get(constants, i));
        if (class != NULL && class->file != NULL && (host == NULL || class_nest_host(self, class) == host))
            list_add(list, class);
        if (self->exception != NULL && !exception_is(self->exception, "java/lang/VirtualMachineError"))
            exception_take(self);
    }
}

static Array *Class_getNestMembers(Thread *self, Object *mirror) {
    Class *host = class_nest_host(self, mirror_class(mirror));
    if (host == NULL)
        return NULL;
    Buffer list = {0};
    list_add(&list, host);
    list_add_loadable(self, &list, host, classfile_nest_members(host->file), host);
    return list_finish(self, &list);
}

static Array *Class_getPermittedSubclasses(Thread *self, Object *mirror) {
    Class *class = mirror_class(mirror);
    IndexList permitted = class->file != NULL ? classfile_permitted_subclasses(class->file) : (IndexList){0};
    if (permitted.data == NULL)
        return NULL;
    Buffer list = {0};
    list_add_loadable(self, &list, class, permitted, NULL);
    return list_finish(self, &list);
}

static bool Reflection_areNestMates(Thread *self, Object *mirror, Object *other_mirror) {
    Class *other = mirror_class(other_mirror);
    Class *host = class_nest_host(self, mirror_class(mirror));
    return host != NULL && host == class_nest_host(self, other);
}

NATIVES(Class_nesting_natives, "java/lang/Class", {"getDeclaredClasses0", NULL, Class_getDeclaredClasses},
        {"getDeclaringClass0", NULL, Class_getDeclaringClass},
        {"getSimpleBinaryName0", NULL, Class_getSimpleBinaryName},
        {"getEnclosingMethod0", NULL, Class_getEnclosingMethod}, {"getNestHost0", NULL, Class_getNestHost},
        {"getNestMembers0", NULL, Class_getNestMembers},
        {"getPermittedSubclasses0", NULL, Class_getPermittedSubclasses});
NATIVES(Reflection_nesting_natives, "jdk/internal/reflect/Reflection", {"areNestMates", NULL, Reflection_areNestMates});
