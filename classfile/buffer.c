#include "classfile/buffer.h"

#include "classfile/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_CAPACITY = 64 };

void *buffer_extend(Buffer *buffer, size_t length) {
    size_t start = buffer->length;
    buffer->length += length;
    if (buffer->length >= buffer->capacity) {
        buffer->capacity = buffer->length + buffer->length / 2 + SPARE_CAPACITY;
        buffer->data = allocation_checked(realloc(buffer->data, buffer->capacity));
    }
    buffer->data[buffer->length] = '\0';
    return buffer->data + start;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    void *end = buffer_extend(buffer, length);
    if (length != 0)
        memcpy(end, bytes, length);
}

void buffer_append_text(Buffer *buffer, const char *text) { buffer_append(buffer, text, strlen(text)); }
void buffer_append_char(Buffer *buffer, char character) { buffer_append(buffer, &character, 1); }
void buffer_append_u2(Buffer *buffer, uint16_t value) {
    buffer_append(buffer, (uint8_t[]){value >> 8, value & 0xff}, 2);
}

void buffer_append_u4(Buffer *buffer, uint32_t value) {
    buffer_append_u2(buffer, value >> 16);
    buffer_append_u2(buffer, value & 0xffff);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length >= 0)
        vsnprintf(buffer_extend(buffer, length), (size_t)length + 1, format, arguments);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
