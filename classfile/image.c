/* An image is a header, a perfect hash table, the locations that it points to, their strings, then the resources.
 * A resource is named /module/parent/base.extension. For each package there is one more, /packages/java.lang, which
 * lists the modules that have it. Numbers are in the machine's byte order, except those inside a location. */
#include "classfile/image.h"

#include "classfile/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { IMAGE_VERSION = 0x10000, HASH_PRIME = 0x01000193, LONGEST_NAME = 1024 };
static const uint32_t IMAGE_MAGIC = 0xcafedada;

typedef struct {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} ImageHeader;

struct Image {
    const ImageHeader *header; /* The start of the mapping. */
    size_t size;
    int descriptor; /* Open while there is a mapping. */
    const int32_t *redirects;
    const uint32_t *location_offsets;
    const uint8_t *locations;
    const char *strings;
    const uint8_t *resources;
    size_t resources_size;
};

typedef enum {
    LOCATION_END,
    LOCATION_MODULE, /* These four are offsets of strings. */
    LOCATION_PARENT,
    LOCATION_BASE,
    LOCATION_EXTENSION,
    LOCATION_OFFSET,
    LOCATION_COMPRESSED_SIZE,
    LOCATION_SIZE,
    LOCATION_PART_COUNT,
} LocationPart;

typedef struct {
    uint64_t parts[LOCATION_PART_COUNT];
} Location;

/* A resource's full name. One that is too long to fit is in no image. */
typedef struct {
    size_t length;
    char text[LONGEST_NAME];
} ResourceName;

static void name_append(ResourceName *name, const char *text, size_t length) {
    if (name->length + length <= LONGEST_NAME)
        memcpy(name->text + name->length, text, length);
    name->length += length;
}

static void name_begin(ResourceName *name, const char *module) {
    name->length = 0;
    name_append(name, "/", 1);
    name_append(name, module, strlen(module));
    name_append(name, "/", 1);
}

static uint32_t name_hash(const ResourceName *name, uint32_t seed) {
    for (size_t i = 0; i < name->length; i++)
        seed = (seed * HASH_PRIME) ^ (uint8_t)name->text[i];
    return seed & INT32_MAX;
}

static const char *string_at(const Image *image, uint64_t offset) {
    return offset < image->header->strings_size ? image->strings + offset : "";
}

/* Each part is a byte, with its kind above its length, and then a big-endian value. */
static Location location_at(const Image *image, uint32_t slot) {
    Location location = {0};
    Reader reader = reader_of((Span){image->locations, image->header->locations_size});
    reader_take(&reader, image->location_offsets[slot]);
    for (;;) {
        unsigned lead = reader_u1(&reader), part = lead >> 3;
        if (part == LOCATION_END || part >= LOCATION_PART_COUNT)
            return location;
        for (unsigned i = 0; i <= (lead & 7); i++)
            location.parts[part] = location.parts[part] << 8 | reader_u1(&reader);
    }
}

static bool location_has_name(const Image *image, const Location *location, const ResourceName *wanted) {
    const char *parent = string_at(image, location->parts[LOCATION_PARENT]);
    const char *base = string_at(image, location->parts[LOCATION_BASE]);
    const char *extension = string_at(image, location->parts[LOCATION_EXTENSION]);
    ResourceName name;
    name_begin(&name, string_at(image, location->parts[LOCATION_MODULE]));
    name_append(&name, parent, strlen(parent));
    name_append(&name, "/", *parent != '\0');
    name_append(&name, base, strlen(base));
    name_append(&name, ".", *extension != '\0');
    name_append(&name, extension, strlen(extension));
    return name.length == wanted->length && memcmp(name.text, wanted->text, name.length) == 0;
}

static bool location_resource(const Image *image, const Location *location, ImageResource *found) {
    uint64_t offset = location->parts[LOCATION_OFFSET], size = location->parts[LOCATION_SIZE];
    if (location->parts[LOCATION_COMPRESSED_SIZE] != 0 || size > UINT32_MAX || offset > image->resources_size ||
        size > image->resources_size - offset)
        return false;
    *found = (ImageResource){{image->resources + offset, size}, string_at(image, location->parts[LOCATION_MODULE])};
    return true;
}

static bool find_location(const Image *image, const ResourceName *name, Location *location) {
    uint32_t length = image->header->table_length;
    if (name->length > LONGEST_NAME)
        return false;
    /* A negative redirect is the slot itself; a positive one is the seed of a second hash. */
    int32_t redirect = image->redirects[name_hash(name, HASH_PRIME) % length];
    uint32_t slot = redirect < 0 ? (uint32_t)(-1 - redirect) : name_hash(name, redirect) % length;
    if (redirect == 0 || slot >= length)
        return false;
    *location = location_at(image, slot);
    return location_has_name(image, location, name);
}

static bool find(const Image *image, const char *module, const char *path, const char *suffix, ImageResource *found) {
    ResourceName name;
    name_begin(&name, module);
    name_append(&name, path, strlen(path));
    name_append(&name, suffix, strlen(suffix));
    Location location;
    return find_location(image, &name, &location) && location_resource(image, &location, found);
}

const char *image_package_module(const Image *image, const char *package, size_t length) {
    char dotted[LONGEST_NAME];
    if (length >= sizeof dotted)
        return NULL;
    for (size_t i = 0; i < length; i++)
        dotted[i] = (char)(package[i] == '/' ? '.' : package[i]);
    dotted[length] = '\0';
    ImageResource list;
    if (!find(image, "packages", dotted, "", &list))
        return NULL;
    struct {
        uint32_t is_empty, module;
    } entry;
    for (size_t at = 0; at + sizeof entry <= list.bytes.length; at += sizeof entry) {
        memcpy(&entry, list.bytes.data + at, sizeof entry);
        if (!entry.is_empty)
            return string_at(image, entry.module);
    }
    return NULL;
}

bool image_find_class(const Image *image, const char *name, ImageResource *found) {
    const char *slash = strrchr(name, '/');
    if (slash == NULL)
        return false;
    /* Start-up needs only java.base, and so never touches the pages of the package lists. */
    if (find(image, "java.base", name, ".class", found))
        return true;
    const char *module = image_package_module(image, name, slash - name);
    return module != NULL && find(image, module, name, ".class", found);
}

Span image_bytes(const Image *image) { return (Span){(const uint8_t *)image->header, image->size}; }

bool image_copy(const Image *image, Span bytes, void *copy) {
    return pread(image->descriptor, copy, bytes.length, bytes.data - (const uint8_t *)image->header) == bytes.length;
}

bool image_next_class(const Image *image, uint32_t *cursor, ImageResource *found) {
    while (*cursor < image->header->table_length) {
        Location location = location_at(image, (*cursor)++);
        if (strcmp(string_at(image, location.parts[LOCATION_EXTENSION]), "class") == 0 &&
            location_resource(image, &location, found))
            return true;
    }
    return false;
}

/* The functions that open an image return what is wrong with it, or NULL. */

static const char *map_file(Image *image, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    const char *problem = NULL;
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size < sizeof(ImageHeader)) {
        problem = "it is not a module image";
    } else {
        void *mapping = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (mapping == MAP_FAILED)
            problem = strerror(errno);
        else
            *image = (Image){.header = mapping, .size = status.st_size, .descriptor = descriptor};
    }
    if (problem != NULL)
        close(descriptor);
    return problem;
}

static const char *find_sections(Image *image) {
    const ImageHeader *header = image->header;
    if (header->magic != IMAGE_MAGIC)
        return "it is not a module image";
    if (header->version != IMAGE_VERSION)
        return "its format is not version 1.0";
    uint64_t index_size =
        sizeof *header + 8 * (uint64_t)header->table_length + header->locations_size + header->strings_size;
    if (index_size > image->size || header->table_length == 0 || header->strings_size == 0)
        return "it is damaged: its index is cut short";
    image->redirects = (const int32_t *)(header + 1);
    image->location_offsets = (const uint32_t *)(image->redirects + header->table_length);
    image->locations = (const uint8_t *)(image->location_offsets + header->table_length);
    image->strings = (const char *)(image->locations + header->locations_size);
    image->resources = (const uint8_t *)header + index_size;
    image->resources_size = image->size - index_size;
    return image->strings[header->strings_size - 1] != '\0' ? "it is damaged: its last string has no end" : NULL;
}

/* jlink compresses all classes or none, so one class tells. */
static const char *check_first_class(const Image *image) {
    static const char path[] = "java/lang/Object.class";
    ResourceName name;
    name_begin(&name, "java.base");
    name_append(&name, path, strlen(path));
    Location location;
    ImageResource resource;
    if (!find_location(image, &name, &location))
        return "it is damaged: java.lang.Object is missing";
    if (location.parts[LOCATION_COMPRESSED_SIZE] != 0)
        return "it is compressed; use a full JDK, or run jlink without --compress";
    return location_resource(image, &location, &resource) ? NULL : "it is damaged: its classes are cut short";
}

Image *image_open(const char *path, Buffer *error) {
    Image *image = allocation_checked(calloc(1, sizeof *image));
    const char *problem = map_file(image, path);
    if (problem == NULL)
        problem = find_sections(image);
    if (problem == NULL)
        problem = check_first_class(image);
    if (problem == NULL)
        return image;
    buffer_printf(error, "cannot read the JDK's classes in %s: %s", path, problem);
    image_close(image);
    return NULL;
}

void image_close(Image *image) {
    if (image->header != NULL) {
        munmap((void *)image->header, image->size);
        close(image->descriptor);
    }
    free(image);
}
