/* vm/classes/define.c: derives a class from a class file (JVMS 5.3.5). No lock is held meanwhile: racing threads each
 * derive the class, and the first to record it wins. */
#include "classfile/attributes.h"
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/library.h"
#include "vm/options.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BYTES_PER_CLASS = 2048, BYTES_PER_FILE_BYTE = 4 }; /* About what a class takes once it has run. */

/* A class whose supertypes this thread is loading. A fiber cannot leave its thread meanwhile. */
typedef struct Derivation {
    const Loader *loader;
    Symbol name;
    const struct Derivation *outer;
} Derivation;

static __thread const Derivation *derivations;

static bool is_being_derived(const Loader *loader, Symbol name) {
    for (const Derivation *derivation = derivations; derivation != NULL; derivation = derivation->outer)
        if (derivation->loader == loader && derivation->name == name)
            return true;
    return false;
}

static Class *load_supertype(Thread *self, Loader *loader, Symbol name) {
    return self != NULL ? loader_require(self, loader, name) : loader_load_boot(name);
}

static Symbol package_of(Loader *home, Symbol name) {
    const char *slash = strrchr(name, '/');
    return symbol_hold(loader_symbols(home), name, slash != NULL ? slash - name : 0);
}

static void make_methods(Class *class) {
    class->method_count = class->file->method_count;
    class->methods = arena_allocate(&class->home->arena, class->method_count * sizeof(Method));
    class->has_finalizer = class->super != NULL && class->super->has_finalizer;
    for (uint32_t i = 0; i < class->method_count; i++) {
        const MethodInfo *info = &class->file->methods[i];
        Method *method = &class->methods[i];
        method->class = class;
        method->info = info;
        method->name = info->name;
        method->descriptor = info->descriptor;
        method->access = info->access;
        method->argument_count = !method_is_static(method);
        const char *type = info->descriptor + 1;
        for (; *type != ')'; type = descriptor_skip(type))
            method->argument_count++;
        method->result_kind = descriptor_is_reference(type + 1) ? 'L' : type[1];
        if (class_is_interface(class) && !(info->access & (ACC_STATIC | ACC_ABSTRACT)))
            class->has_default_methods = true;
        if (method->result_kind == 'V' && info->descriptor[1] == ')' && !method_is_static(method) &&
            strcmp(info->name, "finalize") == 0)
            class->has_finalizer = info->code_length != 1 && !vm_options.no_finalization; /* 1: a lone `return`. */
    }
}

/* Loads the supertypes and makes the class. With a NULL `self` they are boot classes, and failure throws nothing. */
static Class *derive(Thread *self, Loader *home, const ClassFile *file, Symbol name) {
    Loader *loader = loader_real(home);
    Derivation derivation = {loader, name, derivations};
    derivations = &derivation;
    Class **interfaces = arena_allocate(&home->arena, file->interface_count * sizeof *interfaces);
    bool loaded = true;
    for (uint32_t i = 0; loaded && i < file->interface_count; i++)
        loaded = (interfaces[i] = load_supertype(self, loader, file->interfaces[i])) != NULL;
    Class *super = NULL;
    if (loaded && file->super_name != NULL)
        loaded = (super = load_supertype(self, loader, file->super_name)) != NULL;
    derivations = derivation.outer;
    if (!loaded)
        return NULL;

    Class *class = class_new(home, name, super);
    class->file = file;
    class->access = file->access;
    class->package = package_of(home, name);
    if (!class_is_interface(class) && class->depth < DISPLAY_SIZE) {
        class->display_index = class->depth;
        class->display[class->depth] = class;
    }
    class_set_interfaces(class, interfaces, file->interface_count);
    class_lay_out(class);
    make_methods(class);
    return class;
}

static ClassFile *parse(Loader *home, const uint8_t *bytes, size_t length, Symbol name, bool trusted,
                        ClassFileError *error) {
    ClassFileOptions options = {.newest_major = library.newest_class_version,
                                .preview_enabled = vm_options.enable_preview,
                                .trusted = trusted,
                                .name = name,
                                .symbols = loader_symbols(home)};
    return classfile_parse(&home->arena, bytes, length, options, error);
}

/* Completes a definition that has won. */
static void announce(Class *class, const char *scheme, const char *source) {
    loader_adopt(class);
    class_emit_event(EVENT_CLASS_LOAD, class);
    if (vm_options.verbose_class) {
        printf("[%.3fs][info][class,load] %s source: %s%s\n", heap_uptime(), class_java_name(class), scheme, source);
        fflush(stdout);
    }
}

Class *class_define_boot(Symbol name) {
    BootClassSource source;
    if (is_being_derived(&boot_loader, name) || !library.find_boot_class(name, &source))
        return NULL;
    ClassFileError error;
    const ClassFile *file = parse(&boot_loader, source.bytes, source.length, name, source.module != NULL, &error);
    if (file == NULL)
        fprintf(stderr, "bobbin: cannot load the boot class %s: %s\n", name, error.message);
    Class *class = file != NULL && file->name == name ? derive(NULL, &boot_loader, file, name) : NULL;
    if (class == NULL)
        return NULL;
    class->trusted = true;
    class->module = module_for_boot_package(class->package, source.module);
    Class *winner = loader_record(&boot_loader, class);
    if (winner == class)
        announce(class, source.module != NULL ? "jrt:/" : "",
                 source.module != NULL ? source.module : "boot class path");
    return winner;
}

static bool is_permitted(const Class *class, const Class *supertype) {
    IndexList permitted = classfile_permitted_subclasses(supertype->file);
    if (permitted.data == NULL)
        return true;
    if (class->module != supertype->module || (!(class->access & ACC_PUBLIC) && !class_same_package(class, supertype)))
        return false;
    return index_list_has_class(supertype->file, permitted, class->name);
}

static bool check_supertype(Thread *self, Class *class, Class *supertype, bool is_superclass) {
    const char *error = "java/lang/IncompatibleClassChangeError";
    Buffer text = {0};
    if (is_superclass && class_is_interface(supertype)) {
        buffer_printf(&text, "class %s has interface %s as super class", class_java_name(class),
                      class_java_name(supertype));
    } else if (!is_superclass && !class_is_interface(supertype)) {
        buffer_printf(&text, "class %s can not implement %s, because it is not an interface (", class_java_name(class),
                      class_java_name(supertype));
        class_describe_place(&text, supertype);
        buffer_append_char(&text, ')');
    } else if (supertype->access & ACC_FINAL) {
        buffer_printf(&text, "class %s cannot inherit from final class %s", class_java_name(class),
                      class_java_name(supertype));
    } else if (!is_permitted(class, supertype)) {
        const char *relation = is_superclass               ? "inherit from sealed class"
                               : class_is_interface(class) ? "extend sealed interface"
                                                           : "implement sealed interface";
        buffer_printf(&text, "class %s cannot %s %s", class_java_name(class), relation, class_java_name(supertype));
    } else if (class->loader->kind == LOADER_REFLECTION || access_allows_class(class, supertype)) {
        return true;
    } else if (supertype->access & ACC_PUBLIC) {
        error = "java/lang/IllegalAccessError";
        buffer_printf(&text, "%s check failed: ", is_superclass ? "superclass access" : "superinterface");
        access_explain_modules(self, &text, class, supertype);
    } else {
        error = "java/lang/IllegalAccessError";
        const char *role = !is_superclass                     ? "superinterface"
                           : supertype->access & ACC_ABSTRACT ? "abstract superclass"
                                                              : "superclass";
        buffer_printf(&text, "class %s cannot access its %s %s (", class_java_name(class), role,
                      class_java_name(supertype));
        class_describe_places(&text, class, supertype);
        buffer_append_char(&text, ')');
    }
    throw_buffer(self, error, &text);
    return false;
}

static bool check_final_methods(Thread *self, const Class *class) {
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->access & (ACC_PRIVATE | ACC_STATIC))
            continue;
        for (const Class *super = class->super; super != NULL; super = super->super) {
            const Method *other = class_overridable_method(super, method->name, method->descriptor);
            if (other != NULL && (other->access & ACC_FINAL) &&
                ((other->access & (ACC_PUBLIC | ACC_PROTECTED)) || class_same_package(class, super))) {
                throw_new(self, "java/lang/IncompatibleClassChangeError", "class %s overrides final method %s.%s%s",
                          class_java_name(class), class_java_name(super), method->name, method->descriptor);
                return false;
            }
        }
    }
    return true;
}

static bool check_supertypes(Thread *self, Class *class) {
    if (class->super != NULL && !check_supertype(self, class, class->super, true))
        return false;
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (!check_supertype(self, class, class->interfaces[i], false))
            return false;
    return class->trusted || check_final_methods(self, class);
}

/* The name that the class is to have. */
static Symbol choose_name(Thread *self, Loader *home, const ClassFile *file, const ClassDefinition *definition) {
    static _Atomic uint64_t hidden_count;
    Symbol name = definition->name != NULL ? definition->name : file->name;
    Buffer text = {0};
    if (!definition->hidden && name != file->name) {
        throw_new(self, "java/lang/NoClassDefFoundError", "%s (wrong name: %s)", name, file->name);
        return NULL;
    }
    if (loader_real(home)->kind > LOADER_PLATFORM && strncmp(name, "java/", 5) == 0) {
        buffer_append_text(&text, "Prohibited package name: ");
        descriptor_print_binary_name(&text, package_of(home, name));
        throw_buffer(self, "java/lang/SecurityException", &text);
        return NULL;
    }
    if (definition->hidden) {
        buffer_printf(&text, "%s+0x%016" PRIx64, name, atomic_fetch_add(&hidden_count, 1) + 1);
        name = symbol_hold(loader_symbols(home), text.data, text.length);
        buffer_free(&text);
    }
    return name;
}

static void throw_duplicate(Thread *self, Loader *loader, const Class *class) {
    Buffer text = {0};
    buffer_append_text(&text, "loader ");
    loader_describe(&text, loader);
    buffer_printf(&text, " attempted duplicate %s definition for %s. (", class_kind_name(class),
                  class_java_name(class));
    class_describe_place_and_parent(&text, class);
    buffer_append_char(&text, ')');
    throw_buffer(self, "java/lang/LinkageError", &text);
}

/* Gives the class its mirror, and then shows it to other threads. */
static bool publish(Thread *self, Class *class, Object *domain, const char *source) {
    static KnownField domain_field = {.class = "java/lang/Class", .name = "protectionDomain"};
    static KnownMethod add_class = {
        .class = "java/lang/ClassLoader", .name = "addClass", .descriptor = "(Ljava/lang/Class;)V"};
    Loader *loader = class->loader;
    KEEP(self, domain);
    Object *mirror = mirror_new(self, class);
    if (mirror == NULL)
        return false;
    field_set(mirror, &domain_field, slot_ref(domain));
    atomic_init(&class->mirror, mirror); /* A root only after `announce`, so no safepoint may come between. */

    Class *winner = class->hidden ? class : loader_record(loader, class);
    if (winner == NULL)
        throw_constraint_violation(self, loader, class);
    else if (winner != class)
        throw_duplicate(self, loader, winner);
    if (winner != class)
        return false;
    Class *host = class->nest_host;
    if (host != NULL && host->home != class->home && host->home != loader)
        loader_new_root(class->home, host->home->object);
    announce(class, "", source != NULL ? source : "__JVM_DefineClass__");
    if (loader != &boot_loader && !class->hidden)
        call_known(self, &add_class, (Slot[]){slot_ref(loader->object), slot_ref(class->mirror)});
    return self->exception == NULL;
}

static bool is_trusted(const Loader *loader, const ClassDefinition *definition) {
    if (definition->trusted || loader->kind <= LOADER_PLATFORM || loader->kind == LOADER_REFLECTION)
        return true;
    return loader->kind == LOADER_APPLICATION && definition->source != NULL &&
           strncmp(definition->source, "jrt:", 4) == 0;
}

static Class *define(Thread *self, Loader *home, const ClassDefinition *definition, Object *domain) {
    Loader *loader = loader_real(home);
    KEEP(self, domain);
    bool trusted = is_trusted(loader, definition);
    ClassFileError error;
    const uint8_t *bytes = arena_copy(&home->arena, definition->bytes, definition->length);
    const ClassFile *file = parse(home, bytes, definition->length, definition->name, trusted, &error);
    if (file == NULL) {
        throw_new(self, error.exception, "%s", error.message);
        return NULL;
    }
    Symbol name = choose_name(self, home, file, definition);
    if (name == NULL)
        return NULL;
    if (is_being_derived(loader, name)) {
        throw_new(self, "java/lang/ClassCircularityError", "%s", name);
        return NULL;
    }
    Class *class = derive(self, home, file, name);
    if (class == NULL)
        return NULL;
    class->trusted = trusted;
    class->hidden = definition->hidden;
    class->module = module_for_package(loader, class->package);
    if (class->hidden) /* Its own NestHost attribute counts for nothing. */
        atomic_init(&class->nest_host, definition->nest_host != NULL ? definition->nest_host : class);
    bool defined = check_supertypes(self, class) && publish(self, class, domain, definition->source);
    return defined ? class : NULL;
}

static Class *define_alone(Thread *self, Loader *loader, const ClassDefinition *definition, Object *domain) {
    Loader *home = loader_new_home(loader);
    Class *class = define(self, home, definition, domain);
    if (class != NULL)
        loader_list_home(home, class->mirror);
    else
        loader_free(home);
    return class;
}

Class *loader_define(Thread *self, Loader *home, ClassDefinition definition) {
    Object *alive = home->object;
    KEEP(self, alive);
    Object *domain = definition.protection_domain;
    KEEP(self, domain);
    if (!c_stack_check(self))
        return NULL;
    if (definition.unloads_alone || !loader_is_permanent(home))
        heap_charge_for_class(self, BYTES_PER_CLASS + BYTES_PER_FILE_BYTE * definition.length);
    if (definition.unloads_alone)
        return define_alone(self, home, &definition, domain);
    if (definition.hidden)
        return define(self, home, &definition, domain);
    loader_enter(self, home);
    Class *class = define(self, home, &definition, domain);
    loader_exit(self, home);
    return class;
}
