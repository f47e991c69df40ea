/* vm/classes/internal.h: what the files of vm/classes share.
 * One lock, the class lock, guards every table of loaders and modules. Its holder never reaches a safepoint and never
 * loads a class, so waiting for it is brief and the collector finds the tables whole. */
#pragma once

#include "threads/event.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/classes/module.h"

void classes_lock(void);
void classes_unlock(void);

/* class.c */

Class *class_new(Loader *home, Symbol name, Class *super); /* Visible to no one yet. */
void class_set_interfaces(Class *class, Class **interfaces, uint32_t count);

static inline const char *class_kind_name(const Class *class) {
    return class_is_interface(class) ? "interface" : class->access & ACC_ABSTRACT ? "abstract class" : "class";
}

/* layout.c */

void class_lay_out(Class *class); /* Makes the fields, the statics and the shape, from the file and the superclass. */

/* members.c */

/* The maximally specific superinterface methods (JVMS 5.4.3.3). Members are NULL where there are too few. */
typedef struct {
    Method *any, *concrete, *second_concrete;
} InterfaceMethods;

InterfaceMethods class_interface_methods(const Class *class, Symbol name, Symbol descriptor);
/* What the class itself declares that can override or be overridden: neither static nor private. */
Method *class_overridable_method(const Class *class, Symbol name, Symbol descriptor);

/* define.c */

Class *class_define_boot(Symbol name);

/* loader.c */

/* A mere home is unknown to the collector until it is listed, with the mirror that keeps it alive. */
Loader *loader_new_home(Loader *host);
void loader_list_home(Loader *home, Object *mirror);
size_t loader_free(Loader *loader); /* Returns the number of classes that it had defined from class files. */
void loader_adopt(Class *class);    /* Lists a class with its home, which makes its roots known. */
/* Makes `loader` an initiating loader of `class`. Returns the class that it has under that name, which may be an
 * earlier one, or NULL if a loader constraint forbids it. */
Class *loader_record(Loader *loader, Class *class);
/* These take and release the monitor of a loader that is not parallel-capable. */
void loader_enter(Thread *self, Loader *loader);
void loader_exit(Thread *self, Loader *loader);

/* constraints.c */

/* Requires the two loaders to agree on each class that a descriptor names. Returns one on which they do not. */
Symbol constraints_add(const char *descriptor, Loader *one, Loader *other);
bool constraints_admit(Loader *loader, Class *class); /* With the class lock held, just before it is recorded. */
bool constraints_apply_to(const char *descriptor);    /* False if constraints_add could never fail or matter. */
void constraints_forget(Loader *dead);
void throw_constraint_violation(Thread *self, Loader *loader, const Class *class);

/* One of two classes whose loaders disagree, with the words that go around its name. */
typedef struct {
    const char *role;
    const Class *class;
    const char *ending;
} Party;

/* Ends the message in `text`, which says what was being linked, and throws it. */
void throw_constraint_conflict(Thread *self, Buffer *text, Party one, Party other, Symbol type, bool in_signature);

/* module.c */

Module *module_new(Loader *loader, Symbol name);
Module *module_for_boot_package(Symbol package, const char *module_name);
bool module_reads(const Module *from, const Module *to);
bool module_exports(const Module *from, Symbol package, const Module *to);
void modules_visit_roots(Loader *loader, RootVisitor visit);
void modules_forget_unmarked(Loader *survivor); /* Drops its reads of, and exports to, modules about to be freed. */
void modules_free(Loader *dead);

/* mirror.c */

Object *mirror_new(Thread *self, Class *class); /* Not yet stored in the class. */
void mirrors_set_module(const Module *module);

/* describe.c */

void loader_describe(Buffer *text, const Loader *loader);               /* 'app', or demo.Loader @1b6d3586 */
void class_describe_place(Buffer *text, const Class *class);            /* A is in unnamed module of loader 'app' */
void class_describe_place_and_parent(Buffer *text, const Class *class); /* The same, and a user's loader's parent. */

/* The event's subject is the Class, and its text the name. */
static inline void class_emit_event(EventKind kind, const Class *class) {
    if (event_is_on(CATEGORY_CLASS))
        event_deliver(kind, (Event){.subject = class, .text = class_java_name(class)});
}

/* resolve.c */

Slot resolve_literal(Thread *self, const ClassFile *file, uint16_t index); /* A number or a string, not remembered. */

/* access.c */

bool access_allows_class(const Class *caller, const Class *target);
/* Says which rule of modules keeps a public `target` from the caller. */
void access_explain_modules(Thread *self, Buffer *text, const Class *caller, const Class *target);

/* dispatch.c */

/* The one default method that `receiver` inherits for `declared`. Throws if there is none, or several. */
Method *dispatch_select_default(Thread *self, const Class *receiver, const Method *declared);
