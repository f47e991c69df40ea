/* runtime-lib/launcher/arguments.h: the words of a command line, with @files and class-path wildcards expanded by the
 * rules of `java`. Strings made here last for the whole run. Bad input exits with a message. */
#pragma once

#include "runtime-lib/string_list.h"

typedef struct {
    StringList words, file_words; /* The command line; and the @file that is being read. */
    size_t next_word, next_file_word;
    bool files_disabled; /* Take "@name" as it stands. */
} Arguments;

const char *arguments_next(Arguments *arguments); /* NULL at the end. */

/* The words of an environment variable's value. Quotes group them, and there are no escapes or comments. */
Arguments arguments_from_variable(const char *name, const char *value);

/* Replaces each entry whose file name is "*" with the jars of its folder. */
const char *class_path_expand(const char *class_path);
