/* runtime-lib/invoke/shortcuts.h: the call sites that Bobbin links itself, each with one small generated class.
 * The library would load a hundred classes and run them in the interpreter to reach the same result.
 *  1. A shortcut behaves as the library's bootstrap method does. It declines whatever is unusual or invalid, by
 *     returning an empty CallTarget with no exception, so that every bootstrap error is the library's own.
 *  2. A generated class is hidden and is not verified, so its shortcut must make sure that its code is type-safe. */
#pragma once

#include "classfile/attributes.h"
#include "classfile/writer.h"
#include "vm/library.h"

/* An InvokeDynamic constant. */
typedef struct {
    Class *caller;
    Symbol name, descriptor;
    IndexList arguments; /* The bootstrap method's static arguments. */
} CallSite;

CallTarget shortcut_link(Thread *self, Class *caller, uint16_t index);

CallTarget lambda_link(Thread *self, const CallSite *site);
CallTarget lambda_link_alternate(Thread *self, const CallSite *site);
CallTarget concat_link(Thread *self, const CallSite *site);
CallTarget record_methods_link(Thread *self, const CallSite *site);
CallTarget type_switch_link(Thread *self, const CallSite *site);

/* The pool index of a static argument, or 0 if it is missing or has another tag. */
uint16_t site_argument(const CallSite *site, unsigned position, ConstantTag tag);

/* Starts a class whose name is the caller's plus `suffix`. */
void generated_begin(ClassWriter *writer, const CallSite *site, const char *suffix);
/* A constant for one of its own members: no name leads to a hidden class. */
uint16_t generated_member(ClassWriter *writer, ConstantTag tag, const char *name, const char *descriptor);
/* Frees the writer, and defines and initialises the class. A nestmate shares the caller's protection domain too. */
Class *generated_define(Thread *self, ClassWriter *writer, const CallSite *site, bool nestmate);
