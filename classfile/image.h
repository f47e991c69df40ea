/* classfile/image.h: the JDK's module image, lib/modules, mapped into memory and read in place.
 * What it returns lies in the mapping and lasts until image_close. Any number of threads may read at once. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/reader.h"

typedef struct Image Image;

typedef struct {
    Span bytes;
    const char *module; /* Such as java.base. */
} ImageResource;

/* Returns NULL, with the cause in `error`, for a file that is missing, damaged or compressed. */
Image *image_open(const char *path, Buffer *error);
void image_close(Image *image);
Span image_bytes(const Image *image); /* The whole mapping. */

/* `name` is like java/lang/Object. Looks in whichever module holds the package; false if there is no such class. */
bool image_find_class(const Image *image, const char *name, ImageResource *found);

/* The module with the classes of the first `length` characters of `package`, like java/lang; NULL if none has any. */
const char *image_package_module(const Image *image, const char *package, size_t length);

/* Reads a resource's `bytes` from the file. That takes less time and memory than touching them in the mapping, where
 * each page fault brings in 64 kB of their neighbours. */
bool image_copy(const Image *image, Span bytes, void *copy);

/* Steps through every class, module-info included. `*cursor` starts at 0; returns false after the last. */
bool image_next_class(const Image *image, uint32_t *cursor, ImageResource *found);
