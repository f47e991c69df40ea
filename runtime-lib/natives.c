#include "runtime-lib/natives.h"

#include "classfile/descriptor.h"
#include "native/binding.h"
#include "runtime-lib/jdk.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* The linker marks both ends of the section that NATIVES fills. A class may have several entries. */
extern const NativeClass *const natives_start[] __asm__("__start_bobbin_natives");
extern const NativeClass *const natives_end[] __asm__("__stop_bobbin_natives");

static const NativeMethod *find_in_table(const Method *method) {
    for (const NativeClass *const *group = natives_start; group < natives_end; group++) {
        if (strcmp((*group)->class_name, method->class->name) != 0)
            continue;
        for (const NativeMethod *entry = (*group)->methods; entry->name != NULL; entry++)
            if (strcmp(entry->name, method->name) == 0 &&
                (entry->descriptor == NULL || strcmp(entry->descriptor, method->descriptor) == 0))
                return entry;
    }
    return NULL;
}

void natives_print(void) {
    for (const NativeClass *const *group = natives_start; group < natives_end; group++)
        for (const NativeMethod *entry = (*group)->methods; entry->name != NULL; entry++)
            printf("%s %s %s\n", (*group)->class_name, entry->name,
                   entry->descriptor != NULL ? entry->descriptor : "*");
}

/* Java knows which libraries each class loader has loaded. JDK 25 also checks that the class may use native code. */
static void *find_in_loaded_libraries(Thread *self, const Method *method, const char *symbol) {
    static KnownMethod find = {.class = "java/lang/ClassLoader",
                               .name = "findNative",
                               .descriptor = "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};
    static KnownMethod find_and_check = {
        .class = "java/lang/ClassLoader",
        .name = "findNative",
        .descriptor = "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"};
    Object *entry = string_new(self, symbol);
    if (entry == NULL)
        return NULL;
    Loader *loader = method->class->loader;
    if (!jdk.checks_native_access)
        return (void *)call_known(self, &find, (Slot[]){slot_ref(loader->object), slot_ref(entry)}).j;
    KEEP(self, entry);
    Object *name = string_new(self, method->name);
    KEEP(self, name);
    Object *mirror = name != NULL ? class_mirror(self, method->class) : NULL;
    if (mirror == NULL)
        return NULL;
    Slot arguments[] = {slot_ref(loader->object), slot_ref(mirror), slot_ref(entry), slot_ref(name)};
    return (void *)call_known(self, &find_and_check, arguments).j;
}

/* libjava is the one library that Java does not load, so it is searched here. */
static void *find_jni_function(Thread *self, const Method *method) {
    Buffer names[2] = {{0}, {0}};
    jni_short_name(&names[0], method);
    jni_long_name(&names[1], method);
    void *function = NULL;
    for (int i = 0; i < 2 && function == NULL && method->class->loader == &boot_loader; i++)
        function = dlsym(jdk_libjava(), buffer_text(&names[i]));
    for (int i = 0; i < 2 && function == NULL && self->exception == NULL; i++)
        function = find_in_loaded_libraries(self, method, buffer_text(&names[i]));
    buffer_free(&names[0]);
    buffer_free(&names[1]);
    return function;
}

static void throw_unsatisfied(Thread *self, const Method *method) {
    Buffer text = {0};
    descriptor_print_method(&text, method->class->name, method->name, method->descriptor);
    throw_new(self, "java/lang/UnsatisfiedLinkError", "'%s'", buffer_text(&text));
    buffer_free(&text);
}

bool natives_bind(Thread *self, Method *method) {
    const NativeMethod *entry = method->class->loader == &boot_loader ? find_in_table(method) : NULL;
    void *function = entry != NULL ? entry->function : find_jni_function(self, method);
    if (self->exception == NULL && entry == NULL && function == NULL)
        throw_unsatisfied(self, method);
    if (self->exception != NULL)
        return false;
    /* If another thread has bound it meanwhile, perhaps by RegisterNatives, that binding stands. */
    const NativeBinding *unbound = NULL;
    atomic_compare_exchange_strong(&method->native, &unbound,
                                   entry != NULL ? native_bind_direct(method, function) : jni_bind(method, function));
    return true;
}
