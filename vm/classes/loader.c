/* A loader's record from its making to its unloading, and the search for a class by name. */
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/threading/locking.h"

#include <stdlib.h>
#include <string.h>

typedef struct LoaderRoot {
    Object *object;
    struct LoaderRoot *next;
} LoaderRoot;

static Module boot_unnamed_module = {.loader = &boot_loader};
Loader boot_loader = {
    .arena.permanent = true, .unnamed_module = &boot_unnamed_module, .kind = LOADER_BOOT, .parallel_capable = true};

static LeafLock class_lock;
static ClassCounts counts; /* Guarded by the class lock. */
/* Of vm_loader; zero until there is a record. The collector reads that field, and must not have to look it up. */
static _Atomic uint32_t record_offset;

void classes_lock(void) { leaf_lock(&class_lock); }
void classes_unlock(void) { leaf_unlock(&class_lock); }

ClassCounts loader_class_counts(void) {
    classes_lock();
    ClassCounts copy = counts;
    classes_unlock();
    return copy;
}

Loader *loader_existing(const Object *class_loader) {
    uint32_t offset = atomic_load_explicit(&record_offset, memory_order_relaxed);
    return offset != 0 ? (Loader *)value_load_volatile(object_at(class_loader, offset), 'J').j : NULL;
}

static LoaderKind kind_of(const Class *class) {
    if (class->loader != &boot_loader)
        return LOADER_USER;
    if (strcmp(class->name, "jdk/internal/loader/ClassLoaders$PlatformClassLoader") == 0)
        return LOADER_PLATFORM;
    if (strcmp(class->name, "jdk/internal/loader/ClassLoaders$AppClassLoader") == 0)
        return LOADER_APPLICATION;
    return strcmp(class->name, "jdk/internal/reflect/DelegatingClassLoader") == 0 ? LOADER_REFLECTION : LOADER_USER;
}

Loader *loader_of(Object *class_loader) {
    static KnownField vm_loader = {.class = "java/lang/ClassLoader", .name = "vm_loader"};
    static KnownField lock_map = {.class = "java/lang/ClassLoader", .name = "parallelLockMap"};
    static KnownField unnamed = {.class = "java/lang/ClassLoader", .name = "unnamedModule"};
    Loader *loader = class_loader != NULL ? loader_existing(class_loader) : &boot_loader;
    if (loader != NULL)
        return loader;
    atomic_store_explicit(&record_offset, known_field(&vm_loader)->offset, memory_order_relaxed);
    bool parallel_capable = field_get(class_loader, &lock_map).ref != NULL;
    Object *module_object = field_get(class_loader, &unnamed).ref;

    classes_lock();
    loader = loader_existing(class_loader);
    if (loader == NULL) {
        loader = allocation_checked(calloc(1, sizeof *loader));
        loader->object = class_loader;
        loader->kind = kind_of(class_loader->class);
        loader->arena.permanent = loader_is_permanent(loader);
        loader->parallel_capable = parallel_capable;
        loader->unnamed_module = module_new(loader, NULL);
        loader->unnamed_module->object = module_object;
        loader->next = boot_loader.next;
        boot_loader.next = loader;
        value_store_volatile(object_at(class_loader, record_offset), 'J', slot_long((intptr_t)loader));
    }
    classes_unlock();
    return loader;
}

Loader *loader_new_home(Loader *host) {
    Loader *home = allocation_checked(calloc(1, sizeof *home));
    home->host = host;
    home->kind = LOADER_USER;
    return home;
}

void loader_list_home(Loader *home, Object *mirror) {
    home->object = mirror;
    classes_lock();
    home->next = boot_loader.next;
    boot_loader.next = home;
    classes_unlock();
}

Object **loader_new_root(Loader *loader, Object *object) {
    LoaderRoot *root = arena_allocate(&loader->arena, sizeof *root);
    root->object = object;
    root->next = atomic_exchange(&loader->roots, root); /* Only the collector walks the list. */
    return &root->object;
}

void loader_adopt(Class *class) {
    classes_lock();
    class->next = class->home->classes;
    class->home->classes = class;
    counts.loaded += class->file != NULL;
    classes_unlock();
}

Class *loader_record(Loader *loader, Class *class) {
    classes_lock();
    Class *recorded = table_get(&loader->loaded, class->name);
    if (recorded == NULL && constraints_admit(loader, class)) {
        recorded = class;
        table_put(&loader->loaded, class->name, class);
        if (class->loader != loader && class->loader != &boot_loader)
            loader_new_root(loader, class->loader->object);
    }
    classes_unlock();
    return recorded;
}

void loader_enter(Thread *self, Loader *loader) {
    if (!loader->parallel_capable)
        object_lock(self, loader->object);
}

void loader_exit(Thread *self, Loader *loader) {
    if (!loader->parallel_capable)
        object_unlock(self, loader->object);
}

typedef Class *(*ClassFinder)(Thread *self, Loader *loader, Symbol name);

/* Finds an array class by way of its element type. */
static Class *find_array(Thread *self, Loader *loader, Symbol name, ClassFinder find) {
    if (!descriptor_is_valid_field(name))
        return NULL;
    size_t dimensions = strspn(name, "[");
    const char *type = name + dimensions;
    Class *class =
        *type == 'L' ? find(self, loader, descriptor_class_name(loader_symbols(loader), type)) : class_primitive(*type);
    for (; class != NULL && dimensions > 0; dimensions--)
        class = class_array_of(class);
    return class;
}

static Class *find_recorded(Thread *self, Loader *loader, Symbol name) {
    classes_lock();
    Class *class = table_get(&loader->loaded, name);
    classes_unlock();
    return class;
}

static Class *find_boot(Thread *self, Loader *loader, Symbol name) {
    Class *class = find_recorded(self, &boot_loader, name);
    return class != NULL ? class : class_define_boot(name);
}

static Class *call_load_class(Thread *self, Loader *loader, Symbol name) {
    static KnownMethod load_class = {
        .class = "java/lang/ClassLoader", .name = "loadClass", .descriptor = "(Ljava/lang/String;)Ljava/lang/Class;"};
    Buffer text = {0};
    descriptor_print_binary_name(&text, name);
    Object *string = string_new(self, buffer_text(&text));
    buffer_free(&text);
    if (string == NULL)
        return NULL;
    Object *mirror = call_known(self, &load_class, (Slot[]){slot_ref(loader->object), slot_ref(string)}).ref;
    if (self->exception != NULL || mirror == NULL)
        return NULL;
    Class *class = mirror_class(mirror);
    return class->name == name && !class->hidden && !class_is_primitive(class) ? class : NULL;
}

static Class *initiate(Thread *self, Loader *loader, Symbol name) {
    /* The JDK's own loaders would pass such a name to the boot loader, by a long way through Java. */
    Class *class = loader_is_permanent(loader) && strncmp(name, "java/", 5) == 0 ? loader_load_boot(name) : NULL;
    if (class == NULL)
        class = call_load_class(self, loader, name);
    if (class == NULL)
        return NULL;
    Class *recorded = loader_record(loader, class);
    if (recorded == NULL)
        throw_constraint_violation(self, loader, class);
    return recorded;
}

/* May return NULL with no exception. */
static Class *find_or_load(Thread *self, Loader *loader, Symbol name) {
    if (loader == &boot_loader)
        return find_boot(self, loader, name);
    Class *class = find_recorded(self, loader, name);
    if (class != NULL)
        return class;
    Object *alive = loader->object;
    KEEP(self, alive);
    loader_enter(self, loader);
    class = find_recorded(self, loader, name);
    if (class == NULL)
        class = initiate(self, loader, name);
    loader_exit(self, loader);
    return class;
}

static Class *find_any(Thread *self, Loader *loader, Symbol name, ClassFinder find) {
    return name[0] == '[' ? find_array(self, loader, name, find) : find(self, loader, name);
}

Class *loader_load_boot(Symbol name) { return find_any(NULL, &boot_loader, name, find_boot); }
Class *loader_find_loaded(Loader *loader, Symbol name) { return find_any(NULL, loader, name, find_recorded); }

Class *loader_load(Thread *self, Loader *loader, Symbol name) {
    Class *class = find_any(self, loader, name, find_or_load);
    if (class == NULL && self->exception == NULL)
        throw_new(self, "java/lang/ClassNotFoundException", "%s", name);
    return class;
}

Class *loader_require(Thread *self, Loader *loader, Symbol name) {
    Class *class = find_any(self, loader, name, find_or_load);
    if (class == NULL && (self->exception == NULL || exception_is(self->exception, "java/lang/ClassNotFoundException")))
        throw_wrapping(self, "java/lang/NoClassDefFoundError", "%s", name);
    return class;
}

Class *loader_require_type(Thread *self, Loader *loader, const char *descriptor, size_t length) {
    if (!descriptor_is_reference(descriptor))
        return class_primitive(*descriptor);
    return loader_require(self, loader,
                          *descriptor == '[' ? symbol_hold(loader_symbols(loader), descriptor, length)
                                             : symbol_hold(loader_symbols(loader), descriptor + 1, length - 2));
}

void loader_visit_roots(Loader *loader, RootVisitor visit) {
    visit(&loader->object);
    modules_visit_roots(loader, visit);
    for (LoaderRoot *root = loader->roots; root != NULL; root = root->next)
        visit(&root->object);
    for (Class *class = loader->classes; class != NULL; class = class->next) {
        visit((Object **)&class->mirror);
        visit(&class->initialization_error);
        for (uint32_t i = 0; i < class->static_reference_count; i++)
            visit((Object **)class->statics + i);
    }
}

size_t loader_free(Loader *loader) {
    size_t count = 0;
    for (const Class *class = loader->classes; class != NULL; class = class->next) {
        if (class->file != NULL) {
            class_emit_event(EVENT_CLASS_UNLOAD, class);
            count++;
        }
    }
    constraints_forget(loader);
    modules_free(loader);
    table_free(&loader->loaded);
    symbol_release(&loader->symbols);
    arena_free(&loader->arena);
    free(loader);
    return count;
}

size_t loader_unload_unmarked(void) {
    classes_lock();
    Loader *dead = NULL;
    for (Loader **link = &boot_loader.next, *loader; (loader = *link) != NULL;) {
        if (loader->marked) {
            link = &loader->next;
        } else {
            *link = loader->next;
            loader->next = dead;
            dead = loader;
        }
    }
    for (Loader *survivor = &boot_loader; dead != NULL && survivor != NULL; survivor = survivor->next)
        modules_forget_unmarked(survivor);
    size_t count = 0;
    for (Loader *next; dead != NULL; dead = next) {
        next = dead->next;
        count += loader_free(dead);
    }
    counts.unloaded += count;
    symbol_sweep();
    classes_unlock();
    return count;
}
