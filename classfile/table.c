/* Open addressing with linear probing. A table is at most three quarters full, so every probe ends. */
#include "classfile/table.h"

#include "classfile/arena.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8 };

static uint32_t home_of(const Table *table, const void *key) {
    return (uint32_t)((uint64_t)(uintptr_t)key * 0x9e3779b97f4a7c15u >> (64 - __builtin_ctz(table->capacity)));
}

/* The key's entry, or the free one where it belongs. */
static TableEntry *probe(const Table *table, const void *key) {
    uint32_t i = home_of(table, key);
    while (table->entries[i].key != key && table->entries[i].key != NULL)
        i = (i + 1) & (table->capacity - 1);
    return &table->entries[i];
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity != 0 ? 2 * old.capacity : FIRST_CAPACITY;
    table->entries = allocation_checked(calloc(table->capacity, sizeof(TableEntry)));
    for (TableEntry *entry = NULL; (entry = table_next(&old, entry)) != NULL;)
        *probe(table, entry->key) = *entry;
    table_free(&old);
}

void *table_get(const Table *table, const void *key) { return table->count != 0 ? probe(table, key)->value : NULL; }

void *table_put(Table *table, const void *key, void *value) {
    if (table->count >= table->capacity / 4 * 3)
        grow(table);
    TableEntry *entry = probe(table, key);
    void *replaced = entry->value;
    table->count += entry->key == NULL;
    *entry = (TableEntry){key, value};
    return replaced;
}

void *table_remove(Table *table, const void *key) {
    TableEntry *hole = table->count != 0 ? probe(table, key) : NULL;
    if (hole == NULL || hole->key == NULL)
        return NULL;
    void *removed = hole->value;
    uint32_t mask = table->capacity - 1;
    /* A probe stops at a free entry, so each later entry whose probe passes the hole moves into it. */
    for (uint32_t i = (hole - table->entries + 1) & mask; table->entries[i].key != NULL; i = (i + 1) & mask) {
        uint32_t from_home = (i - home_of(table, table->entries[i].key)) & mask;
        uint32_t from_hole = (i - (hole - table->entries)) & mask;
        if (from_home >= from_hole) {
            *hole = table->entries[i];
            hole = &table->entries[i];
        }
    }
    *hole = (TableEntry){0};
    table->count--;
    return removed;
}

TableEntry *table_next(const Table *table, const TableEntry *previous) {
    for (size_t i = previous != NULL ? previous - table->entries + 1 : 0; i < table->capacity; i++)
        if (table->entries[i].key != NULL)
            return &table->entries[i];
    return NULL;
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
