/* classfile/utf8.h: modified UTF-8 (JVMS 4.4.7) to and from the UTF-16 of Java strings.
 * In modified UTF-8, NUL takes two bytes and each half of a surrogate pair takes three. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Old compilers wrote characters with more bytes than they need; `allow_overlong` accepts that. */
bool utf8_is_valid(const void *bytes, size_t length, bool allow_overlong);
bool utf8_is_ascii(const void *bytes, size_t length);

/* Returns the number of UTF-16 units, at most `length`, and stores them unless `units` is NULL. It accepts any
 * bytes: a four-byte sequence of standard UTF-8 gives a surrogate pair, and a stray byte is read as Latin-1. */
size_t utf8_to_utf16(const void *bytes, size_t length, uint16_t *units);

/* Returns the number of bytes, at most 3 * count, and stores them unless `bytes` is NULL. It adds no NUL. */
size_t utf8_from_utf16(const uint16_t *units, size_t count, char *bytes);
