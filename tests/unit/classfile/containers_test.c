#include "classfile/arena.h"
#include "classfile/symbol.h"
#include "classfile/table.h"
#include "classfile/utf8.h"
#include "tests/unit/classfile/harness.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4, NAMES = 100000 }; /* Enough to outgrow the symbol table twice. */

static Arena arena;
static Symbol *cells[THREADS][NAMES];

static void *intern_into_cells(void *argument) {
    Symbol **own = argument;
    for (int i = 0; i < NAMES; i++) {
        char name[32];
        snprintf(name, sizeof name, "name%d", i);
        own[i] = arena_allocate(&arena, 2 * sizeof(Symbol));
        own[i][0] = symbol_intern(name);
        own[i][1] = argument;
    }
    return NULL;
}

START_TEST(racing_threads_share_symbols_but_not_memory) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, intern_into_cells, cells[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    int wrong = 0;
    for (int thread = 0; thread < THREADS; thread++)
        for (int i = 0; i < NAMES; i++)
            wrong += cells[thread][i][0] != cells[0][i][0] || cells[thread][i][1] != (Symbol)cells[thread];
    ck_assert_int_eq(wrong, 0);
    ck_assert_ptr_eq(symbol_intern_bytes("name77!", 6), cells[0][77][0]);
    ck_assert_uint_eq(symbol_length(cells[0][77][0]), 6);
}
END_TEST

START_TEST(a_table_keeps_the_keys_that_were_not_removed) {
    static char keys[3000];
    Table table = {0};
    ck_assert_ptr_null(table_remove(&table, keys));
    for (size_t i = 0; i < sizeof keys; i++)
        table_put(&table, &keys[i], &keys[i]);
    for (size_t i = 0; i < sizeof keys; i += 3)
        ck_assert_ptr_eq(table_remove(&table, &keys[i]), &keys[i]);
    for (size_t i = 0; i < sizeof keys; i++)
        ck_assert_ptr_eq(table_get(&table, &keys[i]), i % 3 != 0 ? &keys[i] : NULL);
    unsigned visited = 0;
    for (TableEntry *entry = NULL; (entry = table_next(&table, entry)) != NULL;)
        visited++;
    ck_assert_uint_eq(visited, 2000);
    ck_assert_uint_eq(table.count, 2000);
    table_free(&table);
}
END_TEST

START_TEST(utf16_survives_the_round_trip) {
    static const uint16_t units[] = {'a', 0, 0xe9, 0x20ac, 0xd83d, 0xde00};
    static const char encoded[] = "a\xc0\x80\xc3\xa9\xe2\x82\xac\xed\xa0\xbd\xed\xb8\x80";
    char bytes[sizeof encoded] = "";
    uint16_t back[6];
    ck_assert_uint_eq(utf8_from_utf16(units, 6, bytes), strlen(encoded));
    ck_assert_str_eq(bytes, encoded);
    ck_assert(utf8_is_valid(bytes, strlen(bytes), false));
    ck_assert_uint_eq(utf8_to_utf16(bytes, strlen(bytes), back), 6);
    ck_assert_mem_eq(back, units, sizeof units);
    ck_assert_uint_eq(utf8_to_utf16("\xf0\x9f\x98\x80", 4, back), 2);
    ck_assert_mem_eq(back, units + 4, 4);
}
END_TEST

START_TEST(malformed_utf8_is_invalid) {
    ck_assert(!utf8_is_valid("\x80", 1, true));
    ck_assert(!utf8_is_valid("\xe2\x82\xac", 2, true));
    ck_assert(!utf8_is_valid("\xf0\x9f\x98\x80", 4, true));
    ck_assert(!utf8_is_valid("\xc1\x81", 2, false));
    ck_assert(utf8_is_valid("\xc1\x81", 2, true));
}
END_TEST

const char *add_tests(TCase *tests) {
    tcase_add_test(tests, racing_threads_share_symbols_but_not_memory);
    tcase_add_test(tests, a_table_keeps_the_keys_that_were_not_removed);
    tcase_add_test(tests, utf16_survives_the_round_trip);
    tcase_add_test(tests, malformed_utf8_is_invalid);
    return "containers";
}
