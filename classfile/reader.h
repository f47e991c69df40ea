/* classfile/reader.h: big-endian reads that cannot leave their bytes.
 * A read past the end gives zero and sets `overrun`, so a caller may test once, after a run of reads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes inside a class file. `data` is NULL for something absent. */
typedef struct {
    const uint8_t *data;
    uint32_t length;
} Span;

typedef struct {
    const uint8_t *next;
    size_t remaining;
    bool overrun;
} Reader;

/* Unchecked: for bytes that are known to be there. */
static inline uint16_t bytes_u2(const uint8_t *bytes) { return (uint16_t)(bytes[0] << 8 | bytes[1]); }
static inline uint32_t bytes_u4(const uint8_t *bytes) { return (uint32_t)bytes_u2(bytes) << 16 | bytes_u2(bytes + 2); }

static inline Reader reader_of(Span span) { return (Reader){span.data, span.length, false}; }

/* Passes `length` bytes and returns their start, or NULL if there are fewer. */
static inline const uint8_t *reader_take(Reader *reader, size_t length) {
    if (length > reader->remaining || reader->next == NULL) {
        reader->remaining = 0;
        reader->overrun = true;
        return NULL;
    }
    const uint8_t *start = reader->next;
    reader->next += length;
    reader->remaining -= length;
    return start;
}

static inline uint8_t reader_u1(Reader *reader) {
    const uint8_t *bytes = reader_take(reader, 1);
    return bytes != NULL ? bytes[0] : 0;
}

static inline uint16_t reader_u2(Reader *reader) {
    const uint8_t *bytes = reader_take(reader, 2);
    return bytes != NULL ? bytes_u2(bytes) : 0;
}

static inline uint32_t reader_u4(Reader *reader) {
    const uint8_t *bytes = reader_take(reader, 4);
    return bytes != NULL ? bytes_u4(bytes) : 0;
}

static inline Span reader_span(Reader *reader, uint32_t length) {
    const uint8_t *bytes = reader_take(reader, length);
    return (Span){bytes, bytes != NULL ? length : 0};
}
