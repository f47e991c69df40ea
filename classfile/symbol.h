/* classfile/symbol.h: interned names, so that equal text means equal pointers.
 * A Symbol is NUL-terminated modified UTF-8 and prints as a C string. It is never freed.
 * Every function is safe from any thread and needs no set-up. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef const char *Symbol;

/* Lies just before a symbol's text. */
typedef struct {
    uint32_t hash;
    uint32_t length;
} SymbolHeader;

Symbol symbol_intern(const char *text);
Symbol symbol_intern_bytes(const void *bytes, size_t length);

static inline uint32_t symbol_length(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].length; }
static inline uint32_t symbol_hash(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].hash; }
