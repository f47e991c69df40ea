#include "runtime-lib/boot.h"

#include "classfile/buffer.h"
#include "native/start.h"
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/intrinsics/intrinsics.h"
#include "runtime-lib/invoke/linkage.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/resolution.h"
#include "runtime-lib/threads/threads.h"
#include "vm/classes/loader.h"
#include "vm/classes/module.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

BootOptions boot_options;

void boot_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("Error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

char *boot_describe_exception(const Object *exception) {
    static KnownField detail_message = {.class = "java/lang/Throwable", .name = "detailMessage"};
    const Object *message = field_get(exception, &detail_message).ref;
    if (message == NULL)
        return text_format("%s", class_java_name(exception->class));
    char *text = string_to_text(message), *description = text_format("%s: %s", class_java_name(exception->class), text);
    free(text);
    return description;
}

/* Until the library is up it cannot print its own exceptions. */
static void fail_on_exception(Thread *self) {
    static KnownField cause_field = {.class = "java/lang/Throwable", .name = "cause"};
    enum { CAUSE_LIMIT = 8 };
    const Object *exception = self->exception;
    if (exception == NULL)
        return;
    Buffer text = {0};
    for (int depth = 0; exception != NULL && depth < CAUSE_LIMIT; depth++) {
        buffer_printf(&text, "\n%s%s", depth > 0 ? "Caused by: " : "", boot_describe_exception(exception));
        const Object *cause = field_get(exception, &cause_field).ref;
        exception = cause != exception ? cause : NULL;
    }
    boot_fail("The class library could not start.%s", buffer_text(&text));
}

static void fill_mirror(Thread *self, Class *class, Object *mirror) {
    static KnownField loader = {.class = "java/lang/Class", .name = "classLoader"};
    static KnownField module = {.class = "java/lang/Class", .name = "module"};
    static KnownField component_type = {.class = "java/lang/Class", .name = "componentType"};
    static KnownField modifiers = {.class = "java/lang/Class", .name = "modifiers"};
    static KnownField primitive = {.class = "java/lang/Class", .name = "primitive"};
    KEEP(self, mirror);
    if (class_is_array(class)) {
        Object *component = class_mirror(self, class->component);
        field_set(mirror, &component_type, slot_ref(component));
    }
    field_set(mirror, &loader, slot_ref(class->loader->object));
    field_set(mirror, &module, slot_ref(class->module->object));
    if (jdk.mirrors_have_modifiers) {
        field_set(mirror, &modifiers, slot_int(class_modifiers(class)));
        field_set(mirror, &primitive, slot_int(class_is_primitive(class)));
    }
}

static void destroy_vm(Thread *self) { threads_shut_down(self); }

/* Gives the lower layers the functions that they need from this one. */
static void connect_layers(void) {
    library = (Library){.newest_class_version = jdk.class_version,
                        .check_package_access = resolution_check_package_access,
                        .throw_no_such_field = resolution_throw_no_such_field,
                        .find_boot_class = boot_classes_find,
                        .find_intrinsic = intrinsics_find,
                        .fill_mirror = fill_mirror,
                        .bind_native = natives_bind,
                        .resolve_constant = linkage_resolve_constant,
                        .link_call_site = linkage_link_call_site,
                        .link_polymorphic = linkage_link_polymorphic};
    jni_start((JniHooks){.version = jdk.jni_version,
                         .reflected_method = member_method_of,
                         .reflected_field = member_field_of,
                         .reflect_method = member_reflect_method,
                         .reflect_field = member_reflect_field,
                         .direct_buffer_constructor = jdk.direct_buffer_constructor,
                         .destroy_vm = destroy_vm});
}

static Class *initialize(Thread *self, const char *name) {
    Class *class = loader_load_boot(symbol_intern(name));
    if (class == NULL)
        boot_fail("The JDK at %s lacks the class %s.\nSet JAVA_HOME to another JDK.", jdk.home, name);
    class_initialize(self, class);
    fail_on_exception(self);
    return class;
}

static void set_static(Class *class, const char *name, int32_t value) {
    const Field *field = class_declared_field(class, symbol_intern(name), NULL);
    value_store(field_static_address(field), field->kind, slot_int(value));
}

/* The initialiser stores zeros, which the VM must overwrite before Unsafe copies them. */
static void set_unsafe_constants(Thread *self) {
    Class *constants = initialize(self, "jdk/internal/misc/UnsafeConstants");
    set_static(constants, "ADDRESS_SIZE0", sizeof(void *));
    set_static(constants, "PAGE_SIZE", getpagesize());
    set_static(constants, "BIG_ENDIAN", __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    set_static(constants, "UNALIGNED_ACCESS", true);
}

/* The package `bobbin` is in no module descriptor, so both the VM and Java's reflection are told of it here. */
static void export_own_package(Thread *self) {
    static KnownField exported_packages = {.class = "java/lang/Module", .name = "exportedPackages"};
    static KnownField everyone = {.class = "java/lang/Module", .name = "EVERYONE_SET"};
    static KnownMethod put = {.class = "java/util/Map",
                              .name = "put",
                              .descriptor = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
    Module *base = known_class(&object_class)->module;
    Symbol package = symbol_intern("bobbin");
    module_add_package(base, package);
    module_export_to(base, package, NULL);
    Object *name = string_new(self, package);
    fail_on_exception(self);
    call_known(self, &put,
               (Slot[]){field_get(base->object, &exported_packages), slot_ref(name), field_get(NULL, &everyone)});
    fail_on_exception(self);
}

static Slot run_phase(Thread *self, const char *name, const char *descriptor, const Slot *arguments) {
    KnownMethod phase = {.class = "java/lang/System", .name = name, .descriptor = descriptor};
    Slot result = call_known(self, &phase, arguments);
    fail_on_exception(self);
    return result;
}

/* Classes initialise on first use. The ones named here have effects that other code takes for granted. */
static void start_library(Thread *self) {
    initialize(self, "java/lang/String"); /* Turns compact strings on. */
    set_unsafe_constants(self);
    initialize(self, "java/lang/System");
    initialize(self, "java/lang/Class");
    threads_create_main(self);
    fail_on_exception(self);
    exceptions_start(self);
    fail_on_exception(self);
    initialize(self, "java/lang/Module");
    initialize(self, "java/lang/reflect/Method"); /* This and the next publish objects in SharedSecrets. */
    initialize(self, "java/lang/ref/Finalizer");

    run_phase(self, "initPhase1", "()V", NULL); /* Properties and the standard streams. */
    if (jdk.reflects_by_handles)
        initialize(self, "java/lang/invoke/MethodHandleNatives"); /* Field.get fails until this has run. */
    Slot to_stderr = slot_int(true), with_stack_trace = slot_int(false);
    if (run_phase(self, "initPhase2", "(ZZ)I", (Slot[]){to_stderr, with_stack_trace}).i != 0) /* Modules. */
        exit(EXIT_FAILURE);                                                                   /* Java has said why. */
    export_own_package(self);
    run_phase(self, "initPhase3", "()V", NULL); /* The security manager and the system class loader. */
}

Thread *boot_start(void) {
    boot_classes_open();
    jdk_libjava();
    connect_layers();
    if (!heap_start())
        boot_fail("Could not reserve memory for the heap: %s.\nAsk for less with -Xmx.", strerror(errno));
    Thread *self = threads_install();
    start_library(self);
    return self;
}
