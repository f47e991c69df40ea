#include "runtime-lib/string_list.h"

#include "classfile/buffer.h"
#include "classfile/utf8.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/known.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <iconv.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

void string_list_add(StringList *list, const char *text) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = allocation_checked(reallocarray(list->items, list->capacity, sizeof *list->items));
    }
    list->items[list->count++] = text;
}

void string_list_split(StringList *list, const char *text, char separator) {
    for (const char *end;; text = end + 1) {
        end = strchrnul(text, separator);
        string_list_add(list, allocation_checked(strndup(text, end - text)));
        if (*end == '\0')
            return;
    }
}

char *string_list_join(const StringList *list, char separator) {
    Buffer joined = {0};
    buffer_append_text(&joined, "");
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            buffer_append_char(&joined, separator);
        buffer_append_text(&joined, list->items[i]);
    }
    return joined.data;
}

char *text_format(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

bool text_starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

Object *string_new_platform(Thread *self, const char *text) {
    size_t unread = strlen(text), room = 4 * unread;
    iconv_t decoder = utf8_is_ascii(text, unread) ? (iconv_t)-1 : iconv_open("UTF-8", nl_langinfo(CODESET));
    if (decoder == (iconv_t)-1)
        return string_new(self, text);
    char *utf8 = allocation_checked(calloc(room + 1, 1)), *in = (char *)text, *out = utf8;
    while (iconv(decoder, &in, &unread, &out, &room) == (size_t)-1 && room >= 3) {
        out = stpcpy(out, "\uFFFD");
        room -= 3;
        in++;
        unread--;
    }
    iconv_close(decoder);
    Object *string = string_new(self, utf8);
    free(utf8);
    return string;
}

Array *string_array_new(Thread *self, const StringList *list) {
    Array *array = array_new_of(self, known_class(&string_class), (int32_t)list->count);
    KEEP(self, array);
    for (size_t i = 0; array != NULL && i < list->count; i++)
        if (!fill_element(self, &array, i, string_new_platform(self, list->items[i])))
            return NULL;
    return array;
}
