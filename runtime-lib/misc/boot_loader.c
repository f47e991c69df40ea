/* jdk.internal.loader.BootLoader, and Java's own view of the module image. Package names here have slashes. */
#include "classfile/table.h"
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/string_list.h"
#include "vm/classes/loader.h"
#include "vm/classes/module.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"
#include <stdlib.h>
#include <string.h>

/* The list grows only at its head, so it can be read from there while other threads load classes. */
static const Class *newest_boot_class(void) { return __atomic_load_n(&boot_loader.classes, __ATOMIC_ACQUIRE); }

/* NULL for a class that was made at run time, such as a proxy. Java can define no Package without a location. */
static const char *class_location(const Class *class) {
    return class->module->name != NULL ? class->module->location : boot_classes_appended_location(class->name);
}

static Array *BootLoader_getSystemPackageNames(Thread *self) {
    Table seen = {0};
    StringList names = {0};
    for (const Class *class = newest_boot_class(); class != NULL; class = class->next) {
        Symbol package = class->file != NULL ? class->package : "";
        if (*package != '\0' && table_get(&seen, package) == NULL && class_location(class) != NULL) {
            table_put(&seen, package, &seen);
            string_list_add(&names, package);
        }
    }
    Array *array = string_array_new(self, &names);
    table_free(&seen);
    free(names.items);
    return array;
}

/* Null until a class of the package is loaded. */
static Object *BootLoader_getSystemPackageLocation(Thread *self, Object *name) {
    Symbol package = string_to_symbol(NULL, name);
    const char *location = NULL;
    for (const Class *class = newest_boot_class(); class != NULL && location == NULL; class = class->next)
        if (class->package == package && class->file != NULL)
            location = class_location(class);
    return location != NULL ? string_new_platform(self, location) : NULL;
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
    return call_new(self, known_method(jdk.direct_buffer_constructor), arguments);
}

NATIVES(NativeImageBuffer_natives, "jdk/internal/jimage/NativeImageBuffer",
        {"getNativeMap", NULL, NativeImageBuffer_getNativeMap});
