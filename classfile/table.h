/* classfile/table.h: a hash table from pointers, usually Symbols, to pointers.
 * A zeroed Table is empty and ready for use. Keys are not NULL. It has no lock: its owner provides one. */
#pragma once

#include <stdint.h>

typedef struct {
    const void *key; /* NULL in a free entry. */
    void *value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    uint32_t capacity; /* Zero or a power of two. */
    uint32_t count;
} Table;

void *table_get(const Table *table, const void *key);        /* NULL if absent. */
void *table_put(Table *table, const void *key, void *value); /* Returns the value that it replaced, or NULL. */
void *table_remove(Table *table, const void *key);           /* Returns the value that it removed, or NULL. */
void table_free(Table *table);                               /* Leaves the table empty. */

/* for (TableEntry *entry = NULL; (entry = table_next(table, entry)) != NULL;) visits each entry, in no
 * particular order. The loop must not add or remove keys. */
TableEntry *table_next(const Table *table, const TableEntry *previous);
