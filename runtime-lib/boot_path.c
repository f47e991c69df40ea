#include "runtime-lib/boot_path.h"

#include "classfile/arena.h"
#include "runtime-lib/boot.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

Span file_map(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (Span){0};
    struct stat status;
    void *data = fstat(file, &status) == 0 ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    return data == MAP_FAILED ? (Span){0} : (Span){data, status.st_size};
}

static Jar *open_if_jar(const char *location) {
    struct stat status;
    if (stat(location, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    Jar *jar = allocation_checked(malloc(sizeof *jar));
    if (!jar_open(jar, file_map(location)))
        boot_fail("%s is neither a folder nor a jar that can be read.", location);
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

const BootPath *boot_path_find(const BootPath *path, const char *class_name, Span *bytes) {
    for (; path != NULL; path = path->next) {
        char *file = path->jar != NULL ? text_format("%s.class", class_name)
                                       : text_format("%s/%s.class", path->location, class_name);
        *bytes = path->jar != NULL ? jar_read(path->jar, file) : file_map(file);
        free(file);
        if (bytes->data != NULL)
            break;
    }
    return path;
}
