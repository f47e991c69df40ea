#include "vm/java_string.h"

#include "classfile/utf8.h"
#include "vm/classes/known.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/heap/roots.h"

#include <stdlib.h>
#include <string.h>

static KnownField value_field = {.class = "java/lang/String", .name = "value"};
static KnownField coder_field = {.class = "java/lang/String", .name = "coder"};

Array *string_bytes(const Object *string) { return (Array *)field_get(string, &value_field).ref; }
bool string_is_latin1(const Object *string) { return field_get(string, &coder_field).i == 0; }
int32_t string_length(const Object *string) { return string_bytes(string)->length >> !string_is_latin1(string); }

static uint16_t string_char_at(const Object *string, int32_t index) {
    const uint8_t *bytes = string_bytes(string)->elements;
    return string_is_latin1(string) ? bytes[index] : ((const uint16_t *)bytes)[index];
}

Object *string_wrap(Thread *self, Array *bytes, bool latin1) {
    if (bytes == NULL)
        return NULL;
    KEEP(self, bytes);
    Object *string = object_new(self, known_class(&string_class));
    if (string != NULL) {
        field_set(string, &value_field, slot_ref(bytes));
        field_set(string, &coder_field, slot_int(!latin1));
    }
    return string;
}

static bool check_size(Thread *self, size_t bytes) {
    if (bytes > INT32_MAX)
        throw_out_of_memory(self, "Requested array size exceeds VM limit");
    return bytes <= INT32_MAX;
}

Object *string_new_utf16(Thread *self, const uint16_t *units, size_t length) {
    uint16_t all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= units[i];
    bool latin1 = all_bits <= UINT8_MAX;
    if (!check_size(self, length << !latin1))
        return NULL;
    if (!latin1)
        return string_wrap(self, array_new_bytes(self, units, 2 * length), false);
    Array *bytes = array_new_of(self, class_primitive('B'), length);
    for (size_t i = 0; bytes != NULL && i < length; i++)
        bytes->elements[i] = units[i];
    return string_wrap(self, bytes, true);
}

Object *string_new_utf8(Thread *self, const void *utf8, size_t length) {
    if (utf8_is_ascii(utf8, length))
        return check_size(self, length) ? string_wrap(self, array_new_bytes(self, utf8, length), true) : NULL;
    uint16_t *units = allocation_checked(malloc(length * sizeof *units));
    Object *string = string_new_utf16(self, units, utf8_to_utf16(utf8, length, units));
    free(units);
    return string;
}

Object *string_new(Thread *self, const char *utf8) {
    return utf8 != NULL ? string_new_utf8(self, utf8, strlen(utf8)) : NULL;
}

Object *string_literal(Thread *self, Symbol utf8) {
    Object *string = string_new(self, utf8);
    return string != NULL ? string_intern(string) : NULL;
}

static void append_units(Buffer *utf8, const uint16_t *units, size_t count) {
    utf8_from_utf16(units, count, buffer_extend(utf8, utf8_from_utf16(units, count, NULL)));
}

void string_append(Buffer *utf8, const Object *string) {
    const Array *bytes = string_bytes(string);
    if (!string_is_latin1(string))
        append_units(utf8, (const uint16_t *)bytes->elements, bytes->length / 2);
    else if (utf8_is_ascii(bytes->elements, bytes->length) && memchr(bytes->elements, 0, bytes->length) == NULL)
        buffer_append(utf8, bytes->elements, bytes->length);
    else
        for (int32_t i = 0; i < bytes->length; i++)
            append_units(utf8, &(uint16_t){bytes->elements[i]}, 1);
}

static char *take_text(Buffer *buffer) { return buffer->data != NULL ? buffer->data : allocation_checked(strdup("")); }

char *string_to_utf8(const Object *string) {
    Buffer utf8 = {0};
    string_append(&utf8, string);
    return take_text(&utf8);
}

static bool is_surrogate(uint16_t unit) { return (unit & 0xf800) == 0xd800; }

/* What has no place in a C string of standard UTF-8, a NUL or half a pair, becomes U+FFFD. */
char *string_to_text(const Object *string) {
    Buffer text = {0};
    for (int32_t i = 0, length = string_length(string); i < length; i++) {
        uint16_t unit = string_char_at(string, i), next = i + 1 < length ? string_char_at(string, i + 1) : 0;
        if (is_surrogate(unit) && is_surrogate(next) && unit < 0xdc00 && next >= 0xdc00) {
            uint32_t point = 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff));
            uint8_t bytes[] = {0xf0 | point >> 18, 0x80 | (point >> 12 & 0x3f), 0x80 | (point >> 6 & 0x3f),
                               0x80 | (point & 0x3f)};
            buffer_append(&text, bytes, sizeof bytes);
            i++;
        } else {
            append_units(&text, &(uint16_t){unit == 0 || is_surrogate(unit) ? 0xfffd : unit}, 1);
        }
    }
    return take_text(&text);
}

static Symbol take_symbol(SymbolHolder *holder, char *text) {
    Symbol symbol = symbol_hold(holder, text, strlen(text));
    free(text);
    return symbol;
}

Symbol string_to_symbol(SymbolHolder *holder, const Object *string) {
    return take_symbol(holder, string_to_utf8(string));
}

Symbol string_to_class_name(SymbolHolder *holder, const Object *string) {
    char *text = string_to_utf8(string);
    for (char *dot = text; (dot = strchr(dot, '.')) != NULL;)
        *dot = '/';
    return take_symbol(holder, text);
}

/* The table of interned strings is open-addressed. An entry whose string has died keeps its hash, so that probing goes
 * on past it, until the table is next rebuilt. */
typedef struct {
    Object *string;
    uint32_t hash; /* Zero in an entry that was never used. */
} Interned;

static LeafLock intern_lock;
static Interned *interned;
static size_t interned_capacity, interned_used;

static void visit_interned(RootVisitor visit) {
    for (size_t i = 0; i < interned_capacity; i++)
        if (interned[i].string != NULL)
            visit(&interned[i].string);
}

static uint32_t hash_bytes(const Array *bytes) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (int32_t i = 0; i < bytes->length; i++)
        hash = (hash ^ bytes->elements[i]) * 16777619u;
    return hash | 1u << 31;
}

static bool strings_equal(const Object *one, const Object *other) {
    const Array *bytes = string_bytes(one), *other_bytes = string_bytes(other);
    return bytes->length == other_bytes->length && string_is_latin1(one) == string_is_latin1(other) &&
           memcmp(bytes->elements, other_bytes->elements, bytes->length) == 0;
}

/* The entry that holds an equal string, or else the unused one where it belongs. */
static Interned *find_interned(const Object *string, uint32_t hash) {
    for (size_t i = hash;; i++) {
        Interned *entry = &interned[i & (interned_capacity - 1)];
        if (entry->hash == 0 || (entry->hash == hash && entry->string != NULL && strings_equal(entry->string, string)))
            return entry;
    }
}

static void rebuild_interned(void) {
    enum { SMALLEST_CAPACITY = 2048 };
    Interned *old = interned;
    size_t old_capacity = interned_capacity;
    if (old == NULL)
        roots_add_weak(visit_interned);
    interned_used = 0;
    for (size_t i = 0; i < old_capacity; i++)
        interned_used += old[i].string != NULL;
    for (interned_capacity = SMALLEST_CAPACITY; interned_capacity < 2 * interned_used;)
        interned_capacity *= 2;
    interned = allocation_checked(calloc(interned_capacity, sizeof *interned));
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].string != NULL)
            *find_interned(old[i].string, old[i].hash) = old[i];
    free(old);
}

Object *string_intern(Object *string) {
    uint32_t hash = hash_bytes(string_bytes(string));
    leaf_lock(&intern_lock);
    if (4 * interned_used >= 3 * interned_capacity)
        rebuild_interned();
    Interned *entry = find_interned(string, hash);
    if (entry->hash == 0) {
        *entry = (Interned){string, hash};
        interned_used++;
    }
    string = entry->string;
    leaf_unlock(&intern_lock);
    return string;
}
