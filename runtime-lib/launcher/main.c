/* The launcher: reads the command line, starts the VM, finds `main` and calls it. The process's first thread is Java's
 * main thread. The first line of an error is that of `java`, so that a search for it finds help. */
#include "runtime-lib/boot.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/launcher/command.h"
#include "runtime-lib/launcher/disassemble.h"
#include "runtime-lib/launcher/queries.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/seeded/seeded.h"
#include "runtime-lib/threads/threads.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include "vm/observe/observe.h"
#include "vm/options.h"
#include <errno.h>
#include <malloc.h>
#include <string.h>
#include <sys/resource.h>

/* Break here in gdb to skip the library's start-up. The program's first class has not been initialised yet. */
__attribute__((noinline)) void launcher_reached_main(void) { __asm__ volatile(""); }

static const char *remedy_for_missing(const Object *exception) {
    if (exception_is(exception, "java/lang/NoClassDefFoundError"))
        return "Name the class with its package, and put the folder above the packages, and every library, on -cp.";
    if (text_ends_with(command.target, ".java"))
        return "There is no such source file.";
    if (text_ends_with(command.target, ".jar"))
        return "To run a jar, put -jar before it.";
    return text_format("The class path is \"%s\". Set it with -cp, or give the path of the .class file.",
                       command.class_path != NULL ? command.class_path : ".");
}

__attribute__((noreturn)) static void fail_to_load(const Object *exception) {
    const char *cause = boot_describe_exception(exception);
    if (exception_is(exception, "java/lang/ClassNotFoundException") ||
        exception_is(exception, "java/lang/NoClassDefFoundError"))
        boot_fail("Could not find or load main class %s\nCaused by: %s\n%s", command.target, cause,
                  remedy_for_missing(exception));
    if (exception_is(exception, "java/lang/UnsupportedClassVersionError"))
        boot_fail("LinkageError occurred while loading main class %s\n\t%s\n"
                  "Compile it with javac --release %d, or set JAVA_HOME to the JDK that compiled it.",
                  command.target, cause, jdk.release);
    boot_fail("LinkageError occurred while loading main class %s\n\t%s", command.target, cause);
}

/* Done here because LauncherHelper, which the other modes need, takes dozens of classes to start. */
static Class *load_from_class_path(Thread *self, Symbol name) {
    static KnownField system_loader = {.class = "java/lang/ClassLoader", .name = "scl"};
    Class *class = loader_load(self, loader_of(field_get(NULL, &system_loader).ref), name);
    if (class == NULL && (exception_is(self->exception, "java/lang/LinkageError") ||
                          exception_is(self->exception, "java/lang/ClassNotFoundException")))
        fail_to_load(self->exception);
    return class;
}

static Class *load_main_class(Thread *self) {
    static KnownMethod check_and_load = {.class = "sun/launcher/LauncherHelper",
                                         .name = "checkAndLoadMain",
                                         .descriptor = "(ZILjava/lang/String;)Ljava/lang/Class;"};
    Object *target = string_new_platform(self, command.target);
    if (target == NULL)
        return NULL;
    if (command.mode == LAUNCH_CLASS)
        return load_from_class_path(self, string_to_class_name(NULL, target));
    /* It reads the manifest or the module's descriptor. If something is wrong, it says so and exits. */
    Slot to_stderr = slot_int(true);
    Object *mirror =
        call_known(self, &check_and_load, (Slot[]){to_stderr, slot_int(command.mode), slot_ref(target)}).ref;
    return self->exception == NULL ? mirror_class(mirror) : NULL;
}

/* The library knows how its preview ranks the candidates. */
static Method *find_preview_main(Thread *self, Class *class) {
    static KnownMethod find = {.class = "jdk/internal/misc/MainMethodFinder",
                               .name = "findMainMethod",
                               .descriptor = "(Ljava/lang/Class;)Ljava/lang/reflect/Method;"};
    Object *mirror = class_mirror(self, class);
    Object *reflected = mirror != NULL ? call_known(self, &find, (Slot[]){slot_ref(mirror)}).ref : NULL;
    return exception_take(self) == NULL ? member_method_of(reflected) : NULL;
}

static Method *find_standard_main(const Class *class) {
    static const char *const DESCRIPTORS[] = {"([Ljava/lang/String;)V", "()V"};
    bool relaxed = jdk.relaxes_main;
    for (int i = 0; i < (relaxed ? 2 : 1); i++) {
        Method *method = class_find_method(class, symbol_intern("main"), symbol_intern(DESCRIPTORS[i]));
        if (method != NULL &&
            (relaxed ? !(method->access & ACC_PRIVATE) : (method->access & ACC_PUBLIC) && method_is_static(method)))
            return method;
    }
    return NULL;
}

static Method *find_main(Thread *self, Class *class) {
    Method *method =
        jdk.previews_main && vm_options.enable_preview ? find_preview_main(self, class) : find_standard_main(class);
    if (method != NULL && method->result_kind == 'V')
        return method;
    boot_fail("Main method not found in class %s, please define the main method as:\n"
              "   public static void main(String[] args)",
              class_java_name(class));
}

static Method *find_constructor(const Class *class) {
    Method *constructor = class_declared_method(class, symbol_intern("<init>"), symbol_intern("()V"));
    if (constructor == NULL || (constructor->access & ACC_PRIVATE) || (class->access & ACC_ABSTRACT))
        boot_fail("The main method of %s is not static, and the class cannot be instantiated.\n"
                  "Make main static, or use a concrete class with a non-private constructor that takes no arguments.",
                  class_java_name(class));
    return constructor;
}

/* An exception that this leaves pending is the main thread's uncaught one. */
static void run_main(Thread *self, Class *class) {
    if (!class_link(self, class))
        boot_fail("Unable to initialize main class %s\nCaused by: %s", class_java_name(class),
                  boot_describe_exception(self->exception));
    if (command.disassemble)
        disassemble_and_exit(self, class);
    Method *main_method = find_main(self, class);
    Method *constructor = method_is_static(main_method) ? NULL : find_constructor(class);
    Array *arguments = string_array_new(self, &command.arguments);
    if (arguments == NULL || command.dry_run)
        return;
    KEEP(self, arguments);

    if (seeded_is_wanted())
        seeded_begin(self, class);
    observe_reach_main();
    launcher_reached_main();
    heap_begin_stress();
    if (!class_initialize(self, class))
        return;
    if (constructor == NULL) {
        call_method(self, main_method, (Slot[]){slot_ref(arguments)});
        return;
    }
    Object *instance = call_new(self, constructor, NULL);
    if (instance != NULL)
        call_virtual(self, main_method, (Slot[]){slot_ref(instance), slot_ref(arguments)});
}

/* malloc reserves 64 MB of addresses for each of its arenas. Under `ulimit -v` that would leave none for threads. */
static void spare_addresses(void) {
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

int main(int argc, char **argv) {
    spare_addresses();
    command_parse(argc > 0 ? argc - 1 : 0, argv + 1);
    seeded_configure(argv);
    const char *unwritable = observe_prepare();
    if (unwritable != NULL)
        boot_fail("Could not create %s: %s.", unwritable, strerror(errno));
    Thread *self = boot_start();
    if (!seeded_is_wanted()) /* Else seeded_begin does it, after the fork. */
        threads_reach_main(self);
    queries_answer(self);
    Class *main_class = load_main_class(self);
    if (main_class != NULL)
        run_main(self, main_class);
    threads_end_run(self);
}
