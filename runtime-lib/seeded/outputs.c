#include "runtime-lib/seeded/outputs.h"

#include "classfile/arena.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Buffer text;
    uint64_t count;
} Output;

static void *by_text; /* A tsearch tree. */
static Buffer all;    /* Of Output pointers. */

static int compare_texts(const void *one, const void *other) {
    const Buffer *left = &((const Output *)one)->text, *right = &((const Output *)other)->text;
    int order =
        memcmp(buffer_text(left), buffer_text(right), left->length < right->length ? left->length : right->length);
    return order != 0 ? order : (left->length > right->length) - (left->length < right->length);
}

static int compare_counts(const void *one, const void *other) {
    const Output *left = *(Output *const *)one, *right = *(Output *const *)other;
    return left->count == right->count ? compare_texts(left, right) : left->count > right->count ? -1 : 1;
}

void outputs_add(Buffer output) {
    Output *fresh = allocation_checked(malloc(sizeof *fresh));
    *fresh = (Output){.text = output};
    Output *known = *(Output **)allocation_checked(tsearch(fresh, &by_text, compare_texts));
    known->count++;
    if (known == fresh) {
        buffer_append(&all, &fresh, sizeof(Output *));
    } else {
        buffer_free(&fresh->text);
        free(fresh);
    }
}

static void print_indented(const Buffer *text) {
    for (size_t i = 0; i < text->length; i++) {
        if (i == 0 || text->data[i - 1] == '\n')
            fputs("    ", stdout);
        putchar(text->data[i]);
    }
    if (text->length > 0 && text->data[text->length - 1] != '\n')
        putchar('\n');
}

void outputs_print(void) {
    Output **outputs = (Output **)all.data;
    size_t count = all.length / sizeof(Output *);
    qsort(outputs, count, sizeof(Output *), compare_counts);
    printf("%zu distinct output%s:\n", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        printf("%" PRIu64 " run%s printed%s\n", outputs[i]->count, outputs[i]->count == 1 ? "" : "s",
               outputs[i]->text.length == 0 ? " nothing" : ":");
        print_indented(&outputs[i]->text);
    }
}
