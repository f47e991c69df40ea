#include "vm/observe/values.h"

#include "classfile/descriptor.h"
#include "classfile/table.h"
#include "threads/leaf_lock.h"
#include "vm/heap/roots.h"
#include "vm/java_string.h"
#include "vm/threading/java_thread.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STRING = 40 };

static KnownField thread_name = {.class = "java/lang/Thread", .name = "name"};

static struct {
    LeafLock lock;
    Table numbers; /* From an object's address. */
    uintptr_t last_number;
} known;

/* The keys are weak roots, so a collection rebuilds the table. */
static void follow_objects(RootVisitor visit) {
    Table moved = {0};
    for (TableEntry *entry = NULL; (entry = table_next(&known.numbers, entry)) != NULL;) {
        Object *object = (Object *)entry->key;
        visit(&object);
        if (object != NULL)
            table_put(&moved, object, entry->value);
    }
    table_free(&known.numbers);
    known.numbers = moved;
}

void values_start(void) { roots_add_weak(follow_objects); }

static uintptr_t number_of(const Object *object) {
    leaf_lock(&known.lock);
    uintptr_t number = (uintptr_t)table_get(&known.numbers, object);
    if (number == 0) {
        number = ++known.last_number;
        table_put(&known.numbers, object, (void *)number);
    }
    leaf_unlock(&known.lock);
    return number;
}

static void print_simple_name(Buffer *text, const Class *class) {
    Buffer name = {0};
    descriptor_print_class(&name, class->name);
    const char *dot = strrchr(name.data, '.');
    buffer_append_text(text, dot != NULL ? dot + 1 : name.data);
    buffer_free(&name);
}

/* Takes over `contents`. */
static void print_quoted(Buffer *text, char *contents) {
    size_t length = strnlen(contents, LONGEST_STRING);
    while ((contents[length] & 0xc0) == 0x80) /* Not in the middle of a character. */
        length++;
    buffer_printf(text, "\"%.*s%s\"", (int)length, contents, contents[length] != '\0' ? "..." : "");
    free(contents);
}

void values_print_object(Buffer *text, const Object *object) {
    if (object == NULL) {
        buffer_append_text(text, "null");
    } else if (object->class == known_class(&string_class) && string_bytes(object) != NULL) {
        print_quoted(text, string_to_text(object));
    } else if (object->class->shape == SHAPE_MIRROR && mirror_class(object) != NULL) {
        print_simple_name(text, mirror_class(object));
        buffer_append_text(text, ".class");
    } else if (class_is_subtype(object->class, known_class(&java_thread_class)) &&
               field_get(object, &thread_name).ref != NULL) {
        buffer_append_text(text, "Thread ");
        print_quoted(text, string_to_text(field_get(object, &thread_name).ref));
    } else {
        print_simple_name(text, object->class);
        buffer_printf(text, "#%" PRIuPTR, number_of(object));
    }
}

void values_print(Buffer *text, char kind, Slot value) {
    switch (kind) {
    case 'A':
    case 'L':
    case '[': return value.j % 2 == 0 ? values_print_object(text, value.ref) : buffer_printf(text, "return address");
    case 'Z': return buffer_append_text(text, value.i & 1 ? "true" : "false");
    case 'C': return buffer_printf(text, value.i >= ' ' && value.i <= '~' ? "'%c'" : "'\\u%04x'", value.i);
    case 'J': return buffer_printf(text, "%" PRId64, value.j);
    case 'F': return buffer_printf(text, "%.7g", value.f);
    case 'D': return buffer_printf(text, "%.15g", value.d);
    default: return buffer_printf(text, "%d", value.i);
    }
}
