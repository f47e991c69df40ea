/* The symbols are kept in one open-addressed table. A look-up takes no lock. An insertion takes `lock` and looks
 * again, so a reader that raced with it, or that still probes an outgrown table, only takes the slow path. */
#include "classfile/symbol.h"

#include "classfile/arena.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 1 << 15 }; /* Holds the symbols of start-up without growing. */

typedef struct {
    _Atomic(Symbol) *slots;
    size_t capacity;
} SymbolTable;

static SymbolTable first_table = {(_Atomic(Symbol)[2]){NULL}, 2}; /* The first symbol outgrows it. */
static _Atomic(SymbolTable *) current_table = &first_table;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Guards `symbol_count` and every write to a table. */
static size_t symbol_count;
/* Symbols and tables, outgrown ones included: a reader may still be in one. */
static Arena storage = {.permanent = true};

static uint64_t mix(uint64_t hash, uint64_t word) {
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15u;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Takes eight bytes at a step. The last word overlaps the one before it. */
static uint32_t hash_bytes(const uint8_t *bytes, size_t length) {
    uint64_t hash = length, word = 0;
    if (length < sizeof word) {
        for (size_t i = 0; i < length; i++)
            word = (word | bytes[i]) << 8;
        return (uint32_t)mix(hash, word);
    }
    for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        hash = mix(hash, word);
    }
    memcpy(&word, bytes + length - sizeof word, sizeof word);
    return (uint32_t)mix(hash, word);
}

/* Returns the symbol; or NULL, with `*slot` at the place where it belongs. */
static inline Symbol probe(const SymbolTable *table, const void *bytes, size_t length, uint32_t hash, size_t *slot) {
    for (size_t i = hash;; i++) {
        *slot = i & (table->capacity - 1);
        /* Pairs with the release in `insert`: whoever sees the pointer sees the text. */
        Symbol symbol = atomic_load_explicit(&table->slots[*slot], memory_order_acquire);
        if (symbol == NULL ||
            (symbol_hash(symbol) == hash && symbol_length(symbol) == length && memcmp(symbol, bytes, length) == 0))
            return symbol;
    }
}

static void grow(const SymbolTable *old) {
    SymbolTable *table = arena_allocate(&storage, sizeof *table);
    table->capacity = old == &first_table ? SMALLEST_CAPACITY : 4 * old->capacity;
    table->slots = arena_allocate(&storage, table->capacity * sizeof *table->slots);
    for (size_t i = 0, slot; i < old->capacity; i++) {
        Symbol symbol = atomic_load_explicit(&old->slots[i], memory_order_relaxed);
        if (symbol != NULL && probe(table, symbol, symbol_length(symbol), symbol_hash(symbol), &slot) == NULL)
            atomic_store_explicit(&table->slots[slot], symbol, memory_order_relaxed);
    }
    atomic_store(&current_table, table); /* Publishes the slots to the readers' load of `current_table`. */
}

static Symbol insert(const void *bytes, size_t length, uint32_t hash) {
    pthread_mutex_lock(&lock);
    SymbolTable *table = atomic_load(&current_table);
    size_t slot;
    Symbol symbol = probe(table, bytes, length, hash, &slot);
    if (symbol == NULL) {
        SymbolHeader *header = arena_allocate(&storage, sizeof *header + length + 1);
        *header = (SymbolHeader){hash, (uint32_t)length};
        symbol = memcpy(header + 1, bytes, length);
        atomic_store_explicit(&table->slots[slot], symbol, memory_order_release);
        if (++symbol_count > table->capacity / 3 * 2)
            grow(table);
    }
    pthread_mutex_unlock(&lock);
    return symbol;
}

Symbol symbol_intern_bytes(const void *bytes, size_t length) {
    uint32_t hash = hash_bytes(bytes, length);
    size_t slot;
    Symbol symbol = probe(atomic_load(&current_table), bytes, length, hash, &slot);
    return symbol != NULL ? symbol : insert(bytes, length, hash);
}

Symbol symbol_intern(const char *text) { return symbol_intern_bytes(text, strlen(text)); }
