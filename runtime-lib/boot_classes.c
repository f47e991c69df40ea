#include "runtime-lib/boot_classes.h"

#include "classfile/arena.h"
#include "classfile/image.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/boot_path.h"
#include "runtime-lib/embedded_classes.h"
#include "runtime-lib/jdk.h"
#include "vm/classes/loader.h"
#include <stdlib.h>
#include <string.h>

typedef struct BootModule {
    Symbol name;
    BootPath *patches;
    _Atomic(struct BootModule *) next;
} BootModule;

static Image *image;
static BootPath *appended;
static _Atomic(BootModule *) modules; /* Only ever appended to, so readers need no lock. java.base is the first. */

static BootModule *find_module(const char *name) {
    BootModule *module = modules;
    while (module != NULL && strcmp(module->name, name) != 0)
        module = module->next;
    return module;
}

void boot_classes_add_module(Symbol name) {
    if (find_module(name) != NULL)
        return;
    BootModule *module = allocation_checked(calloc(1, sizeof *module));
    module->name = name;
    StringList patches = {0};
    for (size_t i = 0; i < boot_options.patches.count; i++) {
        const char *patch = boot_options.patches.items[i];
        if (text_starts_with(patch, name) && patch[symbol_length(name)] == '=')
            string_list_split(&patches, patch + symbol_length(name) + 1, ':');
    }
    module->patches = boot_path_open(&patches);
    free(patches.items);
    _Atomic(BootModule *) *link = &modules;
    for (BootModule *last = NULL; !atomic_compare_exchange_strong(link, &last, module); last = NULL)
        link = &last->next;
}

void boot_classes_open(void) {
    Buffer error = {0};
    char *path = text_format("%s/lib/modules", jdk.home);
    image = image_open(path, &error);
    free(path);
    if (image == NULL)
        boot_fail("Cannot read the classes of the JDK at %s: %s\nSet JAVA_HOME to another JDK.", jdk.home,
                  buffer_text(&error));
    appended = boot_path_open(&boot_options.boot_class_path);
    boot_classes_add_module(symbol_intern("java.base"));
}

Span boot_classes_image(void) { return image_bytes(image); }

static bool find_in_path(const BootPath *path, Symbol name, const char *module, BootClassSource *source) {
    Span bytes;
    if (boot_path_find(path, name, &bytes) == NULL)
        return false;
    *source = (BootClassSource){bytes.data, bytes.length, module};
    return true;
}

const char *boot_classes_appended_location(Symbol name) {
    Span bytes;
    const BootPath *entry = boot_path_find(appended, name, &bytes);
    return entry != NULL ? entry->location : NULL;
}

bool boot_classes_find(Symbol name, BootClassSource *source) {
    for (const EmbeddedClass *embedded = embedded_classes; embedded->name != NULL; embedded++) {
        if (strcmp(embedded->name, name) == 0) {
            *source = (BootClassSource){embedded->bytes, embedded->length, "java.base"};
            return true;
        }
    }
    if (boot_options.patches.count > 0)
        for (const BootModule *module = modules; module != NULL; module = module->next)
            if (find_in_path(module->patches, name, module->name, source))
                return true;
    ImageResource found;
    if (image_find_class(image, name, &found) && find_module(found.module) != NULL) {
        uint8_t *bytes = arena_allocate(&boot_loader.arena, found.bytes.length);
        *source = (BootClassSource){bytes, found.bytes.length, found.module};
        return image_copy(image, found.bytes, bytes);
    }
    return find_in_path(appended, name, NULL, source);
}
