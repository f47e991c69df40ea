/* No Java code can run while a boot class loads, so jars are read with the JDK's libzip. */
#include "runtime-lib/boot_path.h"

#include "classfile/arena.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/jdk.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Set before the first jar is opened. */
static struct {
    void *(*open)(const char *path, char **message);
    void *(*find_entry)(void *jar, const char *name, int32_t *size, int32_t *name_length);
    bool (*read_entry)(void *jar, void *entry, uint8_t *bytes, char *name); /* If it succeeds, it frees the entry. */
} zip;

Span file_map(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (Span){0};
    struct stat status;
    void *data = fstat(file, &status) == 0 ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    return data == MAP_FAILED ? (Span){0} : (Span){data, status.st_size};
}

static void load_libzip(void) {
    char *path = text_format("%s/lib/libzip.so", jdk.home);
    void *libzip = dlopen(path, RTLD_LAZY);
    free(path);
    if (libzip == NULL)
        boot_fail("Cannot load the JDK's library for jars: %s", dlerror());
    zip.find_entry = dlsym(libzip, "ZIP_FindEntry");
    zip.read_entry = dlsym(libzip, "ZIP_ReadEntry");
    zip.open = dlsym(libzip, "ZIP_Open");
}

static void *open_if_jar(const char *location) {
    struct stat status;
    if (stat(location, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    if (zip.open == NULL)
        load_libzip();
    char *message = NULL;
    void *jar = zip.open(location, &message);
    if (jar == NULL)
        boot_fail("%s is neither a folder nor a jar: %s.", location, message != NULL ? message : "it cannot be read");
    return jar;
}

BootPath *boot_path_open(const StringList *locations) {
    BootPath *first = NULL;
    for (size_t i = locations->count; i-- > 0;) {
        BootPath *entry = allocation_checked(malloc(sizeof *entry));
        *entry = (BootPath){locations->items[i], open_if_jar(locations->items[i]), first};
        first = entry;
    }
    return first;
}

static Span read_from_jar(void *jar, char *file) {
    int32_t size, name_length;
    void *entry = zip.find_entry(jar, file, &size, &name_length);
    uint8_t *bytes = entry != NULL && size > 0 ? malloc((size_t)size) : NULL;
    if (bytes != NULL && zip.read_entry(jar, entry, bytes, file))
        return (Span){bytes, (size_t)size};
    free(bytes);
    return (Span){0};
}

const BootPath *boot_path_find(const BootPath *path, const char *class_name, Span *bytes) {
    for (; path != NULL; path = path->next) {
        char *file = path->jar != NULL ? text_format("%s.class", class_name)
                                       : text_format("%s/%s.class", path->location, class_name);
        *bytes = path->jar != NULL ? read_from_jar(path->jar, file) : file_map(file);
        free(file);
        if (bytes->data != NULL)
            break;
    }
    return path;
}
