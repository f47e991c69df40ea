/* java.lang.ClassLoader, and the other natives that define a class. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/java_string.h"
#include <stdlib.h>
#include <string.h>

/* The flags of defineClass0, from java.lang.invoke.MethodHandleNatives.Constants. */
enum { NESTMATE_CLASS = 1, HIDDEN_CLASS = 2, STRONG_LOADER_LINK = 4, ACCESS_VM_ANNOTATIONS = 8 };

/* `bytes` may lie in the heap. The caller has set the flags of `definition` and its protection domain. */
static Class *define(Thread *self, Object *loader, Object *name, const void *bytes, int32_t length, Object *source,
                     ClassDefinition definition) {
    KEEP(self, loader);
    void *copy = malloc((size_t)length + 1);
    if (copy == NULL) {
        throw_out_of_memory(self, "no memory for a class file");
        return NULL;
    }
    char *source_text = source != NULL ? string_to_text(source) : NULL;
    SCOPED_HOLDER(names);
    definition.name = name != NULL ? string_to_class_name(&names, name) : NULL;
    definition.bytes = memcpy(copy, bytes, length);
    definition.length = length;
    definition.source = source_text;
    /* Such a loader holds one accessor that reflection has generated, which breaks the rules on purpose. */
    if (loader != NULL && loader->class->loader == &boot_loader &&
        strcmp(loader->class->name, "jdk/internal/reflect/DelegatingClassLoader") == 0)
        definition.trusted = true;
    Class *class = loader_define(self, loader_of(loader), definition);
    free(source_text);
    free(copy);
    return class;
}

static bool check_range(Thread *self, const Array *bytes, int32_t offset, int32_t length) {
    if (bytes == NULL)
        throw_null_pointer(self);
    else if (offset < 0 || length < 0 || length > bytes->length - offset)
        throw_new(self, "java/lang/ArrayIndexOutOfBoundsException", "Array region %d..%lld out of bounds for length %d",
                  offset, (long long)offset + length, bytes->length);
    return self->exception == NULL;
}

static Object *ClassLoader_defineClass1(Thread *self, Object *loader, Object *name, Array *bytes, int32_t offset,
                                        int32_t length, Object *domain, Object *source) {
    if (!check_range(self, bytes, offset, length))
        return NULL;
    return mirror_or_null(self, define(self, loader, name, bytes->elements + offset, length, source,
                                       (ClassDefinition){.protection_domain = domain}));
}

/* Java has checked that the buffer is direct and holds the range. */
static Object *ClassLoader_defineClass2(Thread *self, Object *loader, Object *name, Object *buffer, int32_t offset,
                                        int32_t length, Object *domain, Object *source) {
    static KnownField address = {.class = "java/nio/Buffer", .name = "address"};
    const void *bytes = unsafe_address(NULL, field_get(buffer, &address).j + offset);
    return mirror_or_null(
        self, define(self, loader, name, bytes, length, source, (ClassDefinition){.protection_domain = domain}));
}

/* Lookup.defineClass and defineHiddenClass. */
static Object *ClassLoader_defineClass0(Thread *self, Object *loader, Object *lookup, Object *name, Array *bytes,
                                        int32_t offset, int32_t length, Object *domain, bool initialize, int32_t flags,
                                        Object *data) {
    static KnownField class_data = {.class = "java/lang/Class", .name = "classData"};
    KEEP(self, name);
    KEEP(self, bytes);
    KEEP(self, domain);
    KEEP(self, data);
    Class *lookup_class = mirror_class(lookup);
    Class *nest_host = flags & NESTMATE_CLASS ? class_nest_host(self, lookup_class) : NULL;
    if (self->exception != NULL || !check_range(self, bytes, offset, length))
        return NULL;
    ClassDefinition definition = {
        .protection_domain = domain,
        .nest_host = nest_host,
        .hidden = flags & HIDDEN_CLASS,
        /* Call sites name the library's lambda forms directly, so those stay. */
        .unloads_alone = (flags & (HIDDEN_CLASS | STRONG_LOADER_LINK | ACCESS_VM_ANNOTATIONS)) == HIDDEN_CLASS,
        .trusted = flags & ACCESS_VM_ANNOTATIONS};
    Class *class = define(self, lookup_class->loader->object, name, bytes->elements + offset, length, NULL, definition);
    Object *mirror = mirror_or_null(self, class);
    if (mirror == NULL)
        return NULL;
    KEEP(self, mirror);
    field_set(mirror, &class_data, slot_ref(data));
    return (initialize ? class_initialize(self, class) : class_link(self, class)) ? mirror : NULL;
}

static Object *ClassLoader_findBootstrapClass(Thread *self, Object *name) {
    SCOPED_HOLDER(names);
    return name != NULL ? mirror_or_null(self, loader_load_boot(string_to_class_name(&names, name))) : NULL;
}

static Object *ClassLoader_findLoadedClass0(Thread *self, Object *loader, Object *name) {
    SCOPED_HOLDER(names);
    return name != NULL
               ? mirror_or_null(self, loader_find_loaded(loader_of(loader), string_to_class_name(&names, name)))
               : NULL;
}

NATIVES(ClassLoader_natives, "java/lang/ClassLoader", {"registerNatives", NULL, NULL},
        {"defineClass0", NULL, ClassLoader_defineClass0}, {"defineClass1", NULL, ClassLoader_defineClass1},
        {"defineClass2", NULL, ClassLoader_defineClass2}, {"findBootstrapClass", NULL, ClassLoader_findBootstrapClass},
        {"findLoadedClass0", NULL, ClassLoader_findLoadedClass0});

static Object *Unsafe_defineClass0(Thread *self, Object *unsafe, Object *name, Array *bytes, int32_t offset,
                                   int32_t length, Object *loader, Object *domain) {
    return ClassLoader_defineClass1(self, loader, name, bytes, offset, length, domain, NULL);
}

NATIVES(Unsafe_natives, "jdk/internal/misc/Unsafe", {"defineClass0", NULL, Unsafe_defineClass0});
