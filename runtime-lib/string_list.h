/* runtime-lib/string_list.h: text from outside the VM, such as arguments and paths, and its way into Java.
 * It is in the locale's encoding. A zeroed StringList is empty. A list does not own its strings. */
#pragma once

#include "vm/thread.h"

typedef struct {
    const char **items;
    size_t count, capacity;
} StringList;

void string_list_add(StringList *list, const char *text);
/* Adds a copy of each piece of `text` between separators, empty ones too. */
void string_list_split(StringList *list, const char *text, char separator);
char *string_list_join(const StringList *list, char separator);                   /* From malloc. */
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...); /* From malloc. */
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* A byte that the locale cannot decode becomes U+FFFD. libjava sets the locale early in System.initPhase1. */
Object *string_new_platform(Thread *self, const char *text);
Array *string_array_new(Thread *self, const StringList *list);
