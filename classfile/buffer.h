/* classfile/buffer.h: text or bytes that grow as they are written.
 * A zeroed Buffer is empty and ready for use. Once written to, its data is followed by a NUL. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *data; /* From malloc; NULL until the first write. */
    size_t length;
    size_t capacity;
} Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_append_char(Buffer *buffer, char character);
void buffer_append_u2(Buffer *buffer, uint16_t value); /* Big-endian, as in a class file. */
void buffer_append_u4(Buffer *buffer, uint32_t value);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

void *buffer_extend(Buffer *buffer, size_t length);  /* Appends `length` bytes for the caller to fill. */
void buffer_truncate(Buffer *buffer, size_t length); /* Keeps the first `length` bytes. */
void buffer_free(Buffer *buffer);                    /* Leaves the buffer empty. */

/* Never NULL; valid until the next write. */
static inline const char *buffer_text(const Buffer *buffer) { return buffer->data != NULL ? buffer->data : ""; }
