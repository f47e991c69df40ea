/* jdk.internal.loader.BootLoader, and Java's own view of the module image. Package names here have slashes. */
#include "classfile/table.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "vm/classes/loader.h"
#include "vm/classes/module.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The list grows only at its head, so it can be read from there while other threads load classes. */
static const Class *newest_boot_class(void) { return __atomic_load_n(&boot_loader.classes, __ATOMIC_ACQUIRE); }

/* Zero for an array, a primitive type or a class of the unnamed package. */
static size_t package_length(const Class *class) {
    const char *slash = class->file != NULL ? strrchr(class->name, '/') : NULL;
    return slash != NULL ? (size_t)(slash - class->name) : 0;
}

static Array *BootLoader_getSystemPackageNames(Thread *self) {
    Table seen = {0};
    StringList names = {0};
    for (const Class *class = newest_boot_class(); class != NULL; class = class->next) {
        Symbol package = symbol_intern_bytes(class->name, package_length(class));
        if (*package != '\0' && table_put(&seen, package, &seen) == NULL)
            string_list_add(&names, package);
    }
    Array *array = string_array_new(self, &names);
    table_free(&seen);
    free(names.items);
    return array;
}

static Object *class_location(Thread *self, const Class *class) {
    if (class->module->name != NULL)
        return string_new(self, class->module->location);
    for (size_t i = 0; i < boot_options.boot_class_path.count; i++) {
        char *path = text_format("%s/%s.class", boot_options.boot_class_path.items[i], class->name);
        bool found = access(path, R_OK) == 0;
        free(path);
        if (found)
            return string_new_platform(self, boot_options.boot_class_path.items[i]);
    }
    return NULL;
}

/* Null until a class of the package is loaded. */
static Object *BootLoader_getSystemPackageLocation(Thread *self, Object *name) {
    Symbol package = string_to_symbol(name);
    for (const Class *class = newest_boot_class(); class != NULL; class = class->next)
        if (text_starts_with(class->name, package) && package_length(class) == symbol_length(package) &&
            class->file != NULL)
            return class_location(self, class);
    return NULL;
}

static void BootLoader_setBootLoaderUnnamedModule0(Thread *self, Object *module) { module_define_boot_unnamed(module); }

NATIVES(BootLoader_natives, "jdk/internal/loader/BootLoader",
        {"getSystemPackageNames", NULL, BootLoader_getSystemPackageNames},
        {"getSystemPackageLocation", NULL, BootLoader_getSystemPackageLocation},
        {"setBootLoaderUnnamedModule0", NULL, BootLoader_setBootLoaderUnnamedModule0});

/* Java reads resources, and the classes of the other loaders' modules, from this buffer. Given null, as for the image
 * of another JDK, it maps the file itself, which first loads much of java.nio. */
static Object *NativeImageBuffer_getNativeMap(Thread *self, Object *path) {
    char *wanted = string_to_text(path), *own = text_format("%s/lib/modules", jdk.home);
    Span image = strcmp(wanted, own) == 0 ? boot_classes_image() : (Span){0};
    free(wanted);
    free(own);
    if (image.data == NULL)
        return NULL;
    Slot arguments[] = {slot_long((intptr_t)image.data), slot_long((int64_t)image.length)};
    return call_new(self, known_method(jdk_direct_buffer_constructor()), arguments);
}

NATIVES(NativeImageBuffer_natives, "jdk/internal/jimage/NativeImageBuffer",
        {"getNativeMap", NULL, NativeImageBuffer_getNativeMap});
