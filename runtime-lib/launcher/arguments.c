#include "runtime-lib/launcher/arguments.h"

#include "classfile/buffer.h"
#include "runtime-lib/boot.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t\f\r\n", LINE_ENDS[] = "\r\n";

/* `text` follows a backslash inside quotes. Returns what follows the escape. */
static const char *read_escape(const char *text, Buffer *word) {
    switch (*text) {
    case '\0': return text;
    case '\r':
    case '\n': return text + strspn(text, SPACES); /* The word goes on after the next line's indentation. */
    case 'n': buffer_append_char(word, '\n'); break;
    case 'r': buffer_append_char(word, '\r'); break;
    case 't': buffer_append_char(word, '\t'); break;
    case 'f': buffer_append_char(word, '\f'); break;
    default: buffer_append_char(word, *text); break;
    }
    return text + 1;
}

/* Adds the word at `text` to `words`, and returns what follows it; or NULL if a variable leaves a quote open.
 * In a file the end of a line closes a quote, and a comment takes with it the word that it touches. */
static const char *read_word(const char *text, bool in_file, StringList *words) {
    Buffer word = {0};
    char quote = '\0';
    while (*text != '\0' && strchr(quote == '\0' ? SPACES : in_file ? LINE_ENDS : "", *text) == NULL) {
        char character = *text++;
        if (in_file && quote == '\0' && character == '#') {
            buffer_free(&word);
            return text + strcspn(text, LINE_ENDS);
        }
        if (quote == '\0' && (character == '"' || character == '\''))
            quote = character;
        else if (character == quote)
            quote = '\0';
        else if (in_file && quote != '\0' && character == '\\')
            text = read_escape(text, &word);
        else
            buffer_append_char(&word, character);
    }
    string_list_add(words, buffer_text(&word));
    return quote == '\0' || in_file ? text : NULL;
}

static bool read_words(const char *text, bool in_file, StringList *words) {
    while (text != NULL && *(text += strspn(text, SPACES)) != '\0')
        text = read_word(text, in_file, words);
    return text != NULL;
}

static void read_file(const char *path, StringList *words) {
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    bool has_text = file != NULL && getdelim(&text, &capacity, '\0', file) > 0;
    if (file == NULL || ferror(file))
        boot_fail("Could not read the argument file %s: %s.", path, strerror(errno));
    fclose(file);
    if (has_text)
        read_words(text, true, words);
    free(text);
}

const char *arguments_next(Arguments *arguments) {
    while (arguments->next_file_word == arguments->file_words.count) {
        if (arguments->next_word == arguments->words.count)
            return NULL;
        const char *word = arguments->words.items[arguments->next_word++];
        if (arguments->files_disabled || word[0] != '@' || word[1] == '\0')
            return word;
        if (word[1] == '@')
            return word + 1;
        read_file(word + 1, &arguments->file_words);
    }
    return arguments->file_words.items[arguments->next_file_word++];
}

Arguments arguments_from_variable(const char *name, const char *value) {
    Arguments arguments = {0};
    if (!read_words(value, false, &arguments.words))
        boot_fail("Unmatched quote in the environment variable %s.", name);
    return arguments;
}

static int is_jar(const struct dirent *entry) {
    return text_ends_with(entry->d_name, ".jar") || text_ends_with(entry->d_name, ".JAR");
}

/* Returns false if the entry is no wildcard, or matches nothing. */
static bool add_jars(StringList *entries, const char *entry) {
    if (strcmp(entry, "*") != 0 && !text_ends_with(entry, "/*"))
        return false;
    int folder_length = (int)strlen(entry) - 1;
    char *folder = text_format("%.*s.", folder_length, entry);
    struct dirent **jars = NULL;
    int count = scandir(folder, &jars, is_jar, alphasort);
    for (int i = 0; i < count; i++) {
        string_list_add(entries, text_format("%.*s%s", folder_length, entry, jars[i]->d_name));
        free(jars[i]);
    }
    free(jars);
    free(folder);
    return count > 0;
}

const char *class_path_expand(const char *class_path) {
    if (strchr(class_path, '*') == NULL)
        return class_path;
    StringList given = {0}, entries = {0};
    string_list_split(&given, class_path, ':');
    for (size_t i = 0; i < given.count; i++)
        if (!add_jars(&entries, given.items[i]))
            string_list_add(&entries, given.items[i]);
    return string_list_join(&entries, ':');
}
