/* runtime-lib/reflect/mirrors.h: the pieces from which reflection's objects are built. */
#pragma once

#include "classfile/attributes.h"
#include "classfile/descriptor.h"
#include "vm/classes/known.h"

/* A method descriptor with its classes loaded. */
typedef struct {
    Class *result;
    int count;
    Class *parameters[DESCRIPTOR_MAX_PARAMETER_SLOTS];
} Signature;

/* These load as code in `user` would, with no access check. `type` may lie inside a method descriptor. */
Class *type_load(Thread *self, const Class *user, const char *type);
bool signature_load(Thread *self, const Class *user, const char *descriptor, Signature *signature);

Object *mirror_or_null(Thread *self, Class *class);
Array *mirrors_new(Thread *self, Class *const *classes, size_t count); /* A Class[]. */

/* A byte[] of the attribute's body, or null if it is absent. */
Array *attribute_bytes(Thread *self, const Class *class, Attributes attributes, AttributeKind kind);

/* These reach no safepoint. */
bool class_own_inner_entry(const Class *class, InnerClass *entry); /* False for a top-level class. */
Object *class_protection_domain(const Class *class);

/* Initialises the class and allocates, for a caller that sets the fields itself. */
Object *object_new_known(Thread *self, KnownClass *class);

/* These store a value that was just made, unless making it failed, so that they chain with &&. They take the address of
 * a kept variable, because making the value may have moved the holder. `name` is a field of the holder's own class. */
bool fill_field(Thread *self, Object **holder, const char *name, const void *value);
bool fill_int_field(Object **holder, const char *name, int32_t value);
bool fill_element(Thread *self, Array **holder, size_t index, const void *value);
bool fill_text_if_null(Thread *self, Object **holder, KnownField *field, Symbol text); /* As an interned string. */
