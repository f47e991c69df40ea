#include "tests/unit/classfile/library.h"

#include "classfile/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void (*library_note_endless_call)(void *loads, const uint8_t *jsr);

static Image *image;
static Arena arena;
static Table classes; /* Symbol to ClassFile, which is also the class's handle. */

Image *library_image(void) {
    if (image != NULL)
        return image;
    const char *home = getenv("JAVA_HOME");
    Buffer path = {0}, error = {0};
    buffer_printf(&path, "%s/lib/modules", home != NULL ? home : "$JAVA_HOME");
    image = image_open(path.data, &error);
    buffer_free(&path);
    if (image == NULL) {
        fprintf(stderr, "%s\n", error.data);
        exit(1);
    }
    return image;
}

static ClassFile *find(Symbol name) {
    ClassFile *file = table_get(&classes, name);
    ImageResource found;
    if (file == NULL && image_find_class(library_image(), name, &found)) {
        ClassFileError error;
        file =
            classfile_parse(&arena, found.bytes.data, found.bytes.length, (ClassFileOptions){.trusted = true}, &error);
        table_put(&classes, symbol_intern(name), file);
    }
    return file;
}

static void *load(void *loads, Symbol name) {
    if (loads != NULL)
        buffer_printf(loads, "%s ", name);
    return find(name);
}

static const ClassFile *classfile(void *loads, void *class) { return class; }

static void *superclass(void *loads, void *class) {
    Symbol name = classfile(loads, class)->super_name;
    return name != NULL ? find(name) : NULL;
}

static size_t package_length(Symbol name) {
    const char *slash = strrchr(name, '/');
    return slash != NULL ? slash - name : 0;
}

static bool same_package(void *loads, void *class, void *other) {
    Symbol left = classfile(loads, class)->name, right = classfile(loads, other)->name;
    return package_length(left) == package_length(right) && memcmp(left, right, package_length(left)) == 0;
}

bool library_verify(const ClassFile *file, Buffer *message, Buffer *loads) {
    return verify_class(file,
                        &(VerifierEnvironment){loads, (void *)file, load, superclass, classfile, same_package,
                                               library_note_endless_call},
                        message);
}
