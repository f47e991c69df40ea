/* runtime-lib/boot_path.h: a list of folders and jars in which the boot loader looks for classes. */
#pragma once

#include "classfile/jar.h"
#include "runtime-lib/string_list.h"

typedef struct BootPath {
    const char *location;
    Jar *jar; /* NULL for a folder, or if nothing is there. */
    struct BootPath *next;
} BootPath;

/* NULL for an empty list. Exits with a message if a file is not a jar. */
BootPath *boot_path_open(const StringList *locations);

/* The first entry that has the class, or NULL. Its bytes last for the life of the process. Reaches no safepoint. */
const BootPath *boot_path_find(const BootPath *path, const char *class_name, Span *bytes);

/* A whole file, mapped for the life of the process. `data` is NULL if it is empty or unreadable. */
Span file_map(const char *path);
