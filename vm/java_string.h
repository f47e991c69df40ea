/* vm/java_string.h: java.lang.String from C. A string is Latin-1 whenever its text fits, because equals compares
 * coders. "UTF-8" here is the modified UTF-8 of class files and JNI. Sources must lie outside the heap. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/symbol.h"
#include "vm/thread.h"

Object *string_new(Thread *self, const char *utf8); /* NULL gives null. Also accepts standard UTF-8. */
Object *string_new_utf8(Thread *self, const void *utf8, size_t length);
Object *string_new_utf16(Thread *self, const uint16_t *units, size_t length);
Object *string_literal(Thread *self, Symbol utf8); /* Interned. */

/* These reach no safepoint. */
Object *string_intern(Object *string); /* The table holds its strings weakly. */
Array *string_bytes(const Object *string);
bool string_is_latin1(const Object *string);
int32_t string_length(const Object *string);
void string_append(Buffer *utf8, const Object *string);
char *string_to_utf8(const Object *string); /* The caller frees it. */
char *string_to_text(const Object *string); /* Standard UTF-8, for people to read. The caller frees it. */
Symbol string_to_symbol(SymbolHolder *holder, const Object *string);
Symbol string_to_class_name(SymbolHolder *holder, const Object *string); /* With dots turned to slashes. */

/* A string around `bytes`, which it takes over. NULL if `bytes` is NULL. */
Object *string_wrap(Thread *self, Array *bytes, bool latin1);
