/* classfile/jar.c: a zip file is its entries, a directory with a record for each, and an end record. */
#include "classfile/jar.h"

#include "classfile/symbol.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The fixed size of each structure, and the offsets of its fields. */
enum { END_SIZE = 22, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16, ZIP64_END_SIZE = 76 };
enum {
    RECORD_SIZE = 46,
    RECORD_METHOD = 10,
    RECORD_CRC = 16,
    RECORD_PACKED = 20,
    RECORD_UNPACKED = 24,
    RECORD_LENGTHS = 28,
    RECORD_ENTRY = 42
};
enum { GREATEST_RATIO = 1032 }; /* Deflate can do no better. */
enum { ENTRY_SIZE = 30, ENTRY_LENGTHS = 26 };

static size_t little_u2(const uint8_t *bytes) { return bytes[0] | (size_t)bytes[1] << 8; }
static size_t little_u4(const uint8_t *bytes) { return little_u2(bytes) | little_u2(bytes + 2) << 16; }

bool jar_open(Jar *jar, Span file) {
    int64_t end = (int64_t)file.length - END_SIZE;
    while (end >= 0 && memcmp(file.data + end, "PK\5\6", 4) != 0)
        end--;
    if (end < 0)
        return false;
    int64_t size = (int64_t)little_u4(file.data + end + END_DIRECTORY_SIZE);
    int64_t offset = (int64_t)little_u4(file.data + end + END_DIRECTORY_OFFSET);
    if (end >= ZIP64_END_SIZE && memcmp(file.data + end - ZIP64_END_SIZE, "PK\6\6", 4) == 0)
        end -= ZIP64_END_SIZE;
    if (size + offset > end)
        return false;
    *jar = (Jar){.bytes = {file.data + end - size - offset, (uint32_t)offset}};
    for (Reader directory = reader_of((Span){file.data + end - size, (uint32_t)size}); directory.remaining > 0;) {
        const uint8_t *record = reader_take(&directory, RECORD_SIZE);
        if (record == NULL)
            return false;
        const uint8_t *lengths = record + RECORD_LENGTHS; /* Of the name, the extra fields and the comment. */
        if (reader_take(&directory, little_u2(lengths) + little_u2(lengths + 2) + little_u2(lengths + 4)) == NULL)
            return false;
        table_put(&jar->entries, symbol_intern_bytes(record + RECORD_SIZE, little_u2(lengths)), (void *)record);
    }
    return true;
}

static bool unpack(size_t method, Span packed, uint8_t *bytes, size_t size) {
    if (method != Z_DEFLATED)
        return packed.length == size && memcpy(bytes, packed.data, size) != NULL;
    z_stream stream = {
        .next_in = (Bytef *)packed.data, .avail_in = packed.length, .next_out = bytes, .avail_out = size};
    bool whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole && stream.avail_out == 0;
}

Span jar_read(const Jar *jar, const char *name) {
    SCOPED_HOLDER(names);
    const uint8_t *record = table_get(&jar->entries, symbol_hold(&names, name, strlen(name)));
    if (record == NULL)
        return (Span){0};
    size_t start = little_u4(record + RECORD_ENTRY) + ENTRY_SIZE;
    if (start > jar->bytes.length)
        return (Span){0};
    const uint8_t *lengths = jar->bytes.data + start - ENTRY_SIZE + ENTRY_LENGTHS;
    start += little_u2(lengths) + little_u2(lengths + 2);
    size_t packed = little_u4(record + RECORD_PACKED), size = little_u4(record + RECORD_UNPACKED);
    uint8_t *bytes = start + packed <= jar->bytes.length && size <= packed * GREATEST_RATIO ? malloc(size) : NULL;
    if (bytes != NULL &&
        unpack(little_u2(record + RECORD_METHOD), (Span){jar->bytes.data + start, packed}, bytes, size) &&
        crc32(0, bytes, size) == little_u4(record + RECORD_CRC))
        return (Span){bytes, size};
    free(bytes);
    return (Span){0};
}
