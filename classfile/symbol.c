/* The symbols are kept in one open-addressed table. A look-up takes no lock. An insertion takes `lock` and looks
 * again, so a reader that raced with it, or that still probes an outgrown table, only takes the slow path. */
#include "classfile/symbol.h"

#include "classfile/arena.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 1 << 15 }; /* Holds the symbols of start-up without growing. */
enum { SLOTS_PER_RELEASE = 16 };      /* A sweep reads the whole table, so it waits until it is worth that. */

/* Lies before the text of a symbol that was made for a holder. */
typedef struct {
    uint32_t holders;
    _Atomic bool permanent; /* It has since been asked for with no holder. */
    SymbolHeader header;
} CountedSymbol;

typedef struct {
    _Atomic(Symbol) *slots;
    size_t capacity;
} SymbolTable;

static SymbolTable first_table = {(_Atomic(Symbol)[2]){NULL}, 2}; /* The first symbol outgrows it. */
static _Atomic(SymbolTable *) current_table = &first_table;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Guards the counts, holders, and writes to a table. */
static size_t symbol_count, released_count;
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

static CountedSymbol *counted(Symbol symbol) { return (CountedSymbol *)symbol - 1; }

static bool is_permanent(Symbol symbol) {
    return !((const SymbolHeader *)symbol)[-1].counted ||
           atomic_load_explicit(&counted(symbol)->permanent, memory_order_relaxed);
}

static Symbol new_symbol(const void *bytes, size_t length, uint32_t hash, bool is_counted) {
    SymbolHeader *header =
        is_counted ? &((CountedSymbol *)allocation_checked(calloc(1, sizeof(CountedSymbol) + length + 1)))->header
                   : arena_allocate(&storage, sizeof *header + length + 1);
    *header = (SymbolHeader){hash, (uint32_t)length, is_counted};
    return memcpy(header + 1, bytes, length);
}

static Symbol insert(SymbolHolder *holder, const void *bytes, size_t length, uint32_t hash) {
    pthread_mutex_lock(&lock);
    SymbolTable *table = atomic_load(&current_table);
    size_t slot;
    Symbol symbol = probe(table, bytes, length, hash, &slot);
    if (symbol == NULL) {
        symbol = new_symbol(bytes, length, hash, holder != NULL);
        atomic_store_explicit(&table->slots[slot], symbol, memory_order_release);
        if (++symbol_count > table->capacity / 3 * 2)
            grow(table);
    }
    if (!is_permanent(symbol)) {
        if (holder == NULL)
            counted(symbol)->permanent = true;
        else if (table_put(&holder->held, symbol, holder) == NULL)
            counted(symbol)->holders++;
    }
    pthread_mutex_unlock(&lock);
    return symbol;
}

Symbol symbol_hold(SymbolHolder *holder, const void *bytes, size_t length) {
    uint32_t hash = hash_bytes(bytes, length);
    size_t slot;
    Symbol symbol = probe(atomic_load(&current_table), bytes, length, hash, &slot);
    return symbol != NULL && is_permanent(symbol) ? symbol : insert(holder, bytes, length, hash);
}

Symbol symbol_intern(const char *text) { return symbol_intern_bytes(text, strlen(text)); }

void symbol_release(SymbolHolder *holder) {
    if (holder->held.count == 0)
        return;
    pthread_mutex_lock(&lock);
    for (TableEntry *entry = NULL; (entry = table_next(&holder->held, entry)) != NULL;)
        released_count += --counted(entry->key)->holders == 0;
    pthread_mutex_unlock(&lock);
    table_free(&holder->held);
}

/* Takes each symbol out, and puts back those that stay. Starting after a free slot, no probe meets a later hole. */
void symbol_sweep(void) {
    SymbolTable *table = current_table;
    if (released_count <= table->capacity / SLOTS_PER_RELEASE)
        return;
    released_count = 0;
    size_t start = 0, slot;
    while (table->slots[start] != NULL)
        start++;
    for (size_t i = 1; i < table->capacity; i++) {
        _Atomic(Symbol) *place = &table->slots[(start + i) & (table->capacity - 1)];
        Symbol symbol = *place;
        if (symbol == NULL)
            continue;
        atomic_init(place, NULL);
        if (is_permanent(symbol) || counted(symbol)->holders > 0) {
            probe(table, symbol, symbol_length(symbol), symbol_hash(symbol), &slot);
            atomic_init(&table->slots[slot], symbol);
        } else {
            free(counted(symbol));
            symbol_count--;
        }
    }
}
