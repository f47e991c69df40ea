/* classfile/descriptor.h: descriptors (JVMS 4.3) and names (JVMS 4.2).
 * A type is a pointer to its first character, which is its kind: one of B C D F I J S Z V L [. It may lie inside a
 * method descriptor. Apart from the `_is_valid` tests, the functions expect valid text.
 *
 *     for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type))
 *
 * visits a method's parameters. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/symbol.h"

#include <stdbool.h>

enum { DESCRIPTOR_MAX_DIMENSIONS = 255, DESCRIPTOR_MAX_PARAMETER_SLOTS = 255 };

static inline bool descriptor_is_reference(const char *type) { return *type == 'L' || *type == '['; }
static inline unsigned descriptor_slots(const char *type) {
    return *type == 'V' ? 0 : *type == 'J' || *type == 'D' ? 2 : 1;
}

const char *descriptor_skip(const char *type); /* The character after the type. */
const char *descriptor_return_type(const char *method);
unsigned descriptor_parameter_count(const char *method);
unsigned descriptor_parameter_slots(const char *method); /* Long and double count twice; the receiver not at all. */

/* How the operand stack holds the type, in the letters of BytecodeInfo: I, J, F, D, A, or V for void. */
char descriptor_stack_kind(const char *type);

/* A reference type as a Class constant names it: Ljava/lang/String; gives java/lang/String, and [I gives [I. */
Symbol descriptor_class_name(SymbolHolder *holder, const char *type);
/* java/lang/String gives [Ljava/lang/String; and [I gives [[I. */
Symbol descriptor_array_of(SymbolHolder *holder, const char *class_name);

/* Java's own spelling, for messages. */
const char *descriptor_primitive_name(char kind);                       /* "int", "void"; NULL for any other kind. */
void descriptor_print_type(Buffer *out, const char *type);              /* java.lang.String[] */
void descriptor_print_class(Buffer *out, const char *class_name);       /* The same, from a Class constant's name. */
void descriptor_print_binary_name(Buffer *out, const char *class_name); /* As Class.getName: [Ljava.lang.String; */
/* void demo.Main.run(int, java.lang.String); `owner` may be NULL. */
void descriptor_print_method(Buffer *out, const char *owner, const char *name, const char *method);

/* These take any NUL-terminated text. */
bool descriptor_is_valid_field(const char *text);
bool descriptor_is_valid_method(const char *text);
bool descriptor_is_valid_class_name(const char *text); /* An array's descriptor is one too. */
bool descriptor_is_valid_field_name(const char *text);
bool descriptor_is_valid_method_name(const char *text);
