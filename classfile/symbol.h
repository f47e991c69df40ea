/* classfile/symbol.h: interned names, so that equal text means equal pointers.
 * A Symbol is NUL-terminated modified UTF-8 and prints as a C string.
 * It lasts for ever, unless only holders have asked for it: then it can be swept once they have all let go. A class
 * loader is such a holder, so the names of unloaded classes do not pile up.
 * Every function but symbol_sweep is safe from any thread and needs no set-up. */
#pragma once

#include "classfile/table.h"

#include <stddef.h>
#include <stdint.h>

typedef const char *Symbol;

/* Lies just before a symbol's text. */
typedef struct {
    uint32_t hash;
    uint32_t length : 31;
    uint32_t counted : 1; /* It was made for a holder. */
} SymbolHeader;

/* A zeroed one holds nothing. Wherever a holder is asked for, NULL means "for ever". */
typedef struct {
    Table held;
} SymbolHolder;

Symbol symbol_hold(SymbolHolder *holder, const void *bytes, size_t length);
void symbol_release(SymbolHolder *holder); /* Lets go of all that it holds. */
/* Frees the symbols that no one holds, if there are enough of them. No other thread may be in this module. */
void symbol_sweep(void);

/* Declares a holder that lets go at the end of its block. */
#define SCOPED_HOLDER(name) __attribute__((cleanup(symbol_release))) SymbolHolder name = {0}

Symbol symbol_intern(const char *text); /* For ever. */
static inline Symbol symbol_intern_bytes(const void *bytes, size_t length) { return symbol_hold(NULL, bytes, length); }

static inline uint32_t symbol_length(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].length; }
static inline uint32_t symbol_hash(Symbol symbol) { return ((const SymbolHeader *)symbol)[-1].hash; }
