/* vm/classes/constraints.c: loader constraints (JVMS 5.3.4): loaders whose classes pass each other a type must mean one
 * class by its name. */
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"

#include <stdlib.h>
#include <string.h>

/* The loaders that must agree on one name. Each has it under that name in its `constraints`. */
typedef struct {
    Table loaders;
    Class *class;     /* NULL while `loaded_by` is zero. */
    size_t loaded_by; /* How many of the loaders have loaded it, and so keep it alive. */
} Constraint;

static void constraint_join(Constraint *constraint, Symbol name, Loader *loader) {
    table_put(&constraint->loaders, loader, loader);
    table_put(&loader->constraints, name, constraint);
    Class *class = table_get(&loader->loaded, name);
    if (class != NULL) {
        constraint->class = class;
        constraint->loaded_by++;
    }
}

static Constraint *constraint_of(Loader *loader, Symbol name) {
    Constraint *constraint = table_get(&loader->constraints, name);
    if (constraint == NULL) {
        constraint = allocation_checked(calloc(1, sizeof *constraint));
        constraint_join(constraint, name, loader);
    }
    return constraint;
}

static void constraint_free(Constraint *constraint) {
    table_free(&constraint->loaders);
    free(constraint);
}

static bool constrain(Symbol name, Loader *one, Loader *other) {
    Class *loaded = table_get(&one->loaded, name);
    if (loaded != NULL && loaded == table_get(&other->loaded, name))
        return true;
    Constraint *first = constraint_of(one, name), *second = constraint_of(other, name);
    if (first == second)
        return true;
    if (first->class != NULL && second->class != NULL && first->class != second->class)
        return false;
    Constraint *larger = first->loaders.count >= second->loaders.count ? first : second;
    Constraint *smaller = larger == first ? second : first;
    for (TableEntry *entry = NULL; (entry = table_next(&smaller->loaders, entry)) != NULL;)
        constraint_join(larger, name, entry->value);
    constraint_free(smaller);
    return true;
}

/* The next class type in a descriptor on which loaders could differ. Only the JDK can define a class of java.*. */
static const char *next_type(const char *text) {
    while ((text = strchr(text, 'L')) != NULL && strncmp(text, "Ljava/", 6) == 0)
        text = descriptor_skip(text);
    return text;
}

bool constraints_apply_to(const char *descriptor) { return next_type(descriptor) != NULL; }

Symbol constraints_add(const char *descriptor, Loader *one, Loader *other) {
    if (one == other)
        return NULL;
    for (const char *type = descriptor; (type = next_type(type)) != NULL; type = descriptor_skip(type)) {
        Symbol name = descriptor_class_name(loader_symbols(one), type);
        symbol_hold(loader_symbols(other), name, symbol_length(name));
        classes_lock();
        bool agreed = constrain(name, one, other);
        classes_unlock();
        if (!agreed)
            return name;
    }
    return NULL;
}

bool constraints_admit(Loader *loader, Class *class) {
    Constraint *constraint = table_get(&loader->constraints, class->name);
    if (constraint == NULL)
        return true;
    if (constraint->class != NULL && constraint->class != class)
        return false;
    constraint->class = class;
    constraint->loaded_by++;
    return true;
}

void constraints_forget(Loader *dead) {
    for (TableEntry *entry = NULL; (entry = table_next(&dead->constraints, entry)) != NULL;) {
        Constraint *constraint = entry->value;
        if (table_get(&dead->loaded, entry->key) != NULL && --constraint->loaded_by == 0)
            constraint->class = NULL;
        table_remove(&constraint->loaders, dead);
        if (constraint->loaders.count == 0)
            constraint_free(constraint);
    }
    table_free(&dead->constraints);
}

void throw_constraint_violation(Thread *self, Loader *loader, const Class *class) {
    classes_lock();
    const Class *earlier = ((Constraint *)table_get(&loader->constraints, class->name))->class;
    classes_unlock();
    Buffer text = {0};
    buffer_append_text(&text, "loader constraint violation: loader ");
    loader_describe(&text, loader);
    buffer_printf(&text, " wants to load %s %s. A different %s with the same name was previously loaded by ",
                  class_kind_name(class), class_java_name(class), class_kind_name(earlier));
    loader_describe(&text, earlier->loader);
    buffer_append_text(&text, ". (");
    class_describe_place_and_parent(&text, earlier);
    buffer_append_char(&text, ')');
    throw_buffer(self, "java/lang/LinkageError", &text);
}

static void describe_party(Buffer *text, Party party) {
    buffer_append_text(text, " the class loader ");
    loader_describe(text, party.class->loader);
    buffer_printf(text, " %s %s%s", party.role, class_java_name(party.class), party.ending);
}

void throw_constraint_conflict(Thread *self, Buffer *text, Party one, Party other, Symbol type, bool in_signature) {
    describe_party(text, one);
    buffer_append_text(text, " and");
    describe_party(text, other);
    buffer_printf(text, " have different Class objects for %s ", in_signature ? "the type" : "type");
    descriptor_print_binary_name(text, type);
    buffer_append_text(text, in_signature ? " used in the signature (" : " (");
    class_describe_place_and_parent(text, one.class);
    buffer_append_text(text, "; ");
    class_describe_place_and_parent(text, other.class);
    buffer_append_char(text, ')');
    throw_buffer(self, "java/lang/LinkageError", text);
}
