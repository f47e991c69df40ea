/* runtime-lib/reflect/members.h: the VM's methods, fields and values as java.lang.reflect shows them.
 * Java copies its Method, Constructor and Field objects freely, so only two of their fields lead back: `clazz`, and
 * `slot`, which is the member's index in its class. */
#pragma once

#include "vm/classes/class.h"

Object *member_reflect_method(Thread *self, Method *method); /* A Constructor for <init>, else a Method. */
Object *member_reflect_field(Thread *self, Field *field);

/* These reach no safepoint. */
Method *member_method_of(const Object *executable); /* From a Method or a Constructor. */
Field *member_field_of(const Object *field);
bool class_is_record(const Class *class);
bool field_is_trusted_final(const Field *field); /* Not even reflection may write it. */
int32_t class_modifiers(const Class *class);     /* As Class.getModifiers() gives them. */

static inline int64_t field_unsafe_offset(const Field *field) {
    return field->access & ACC_STATIC ? STATIC_OFFSET_TAG + (intptr_t)field_static_address(field) : field->offset;
}

/* A VM annotation counts only in the JDK's own classes. */
static inline bool method_is_annotated(const Method *method, VmAnnotation annotation) {
    return method->class->trusted && (method->info->annotations & annotation);
}

/* Boxes through valueOf. A reference comes back as it is, and 'V' gives null. */
Object *box_new(Thread *self, char kind, Slot value);

/* These reach no safepoint. */
const char *box_class_name(char kind);             /* "java/lang/Integer" for 'I'; NULL for a reference or 'V'. */
char box_kind(const char *class_name);             /* The reverse; zero for any other class. */
bool value_widen(Slot *value, char from, char to); /* False unless it is an identity or a widening (JLS 5.1.2). */
bool box_unbox(const Object *box, char kind, Slot *value); /* Unboxes and widens. False for null or a wrong class. */
