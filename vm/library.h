/* vm/library.h: what vm/ needs from the class library. runtime-lib/ fills this table in before the first class loads,
 * which keeps the differences between JDK versions out of vm/. */
#pragma once

#include "classfile/symbol.h"
#include "vm/interpreter/intrinsic.h"

/* Where a class's bytes came from. */
typedef struct {
    const uint8_t *bytes; /* Valid for the life of the process. */
    size_t length;
    const char *module; /* Such as "java.base"; NULL for the unnamed module. */
} BootClassSource;

/* What an invokedynamic, or a call of MethodHandle.invoke or a VarHandle method, does once it is linked: it calls the
 * static `method` with the site's arguments and then `appendix`, unless that is NULL. Without a method, it just
 * yields `appendix`. The method's class must live as long as the site's. */
typedef struct {
    Method *method;
    Object *appendix;
} CallTarget;

typedef struct {
    int newest_class_version; /* 61 for JDK 17. */

    /* These reach no safepoint. */
    bool (*find_boot_class)(Symbol name, BootClassSource *source);
    Intrinsic (*find_intrinsic)(const Method *method);

    /* Sets the Java fields of a new java.lang.Class. Runs no Java code, since the first mirrors precede it. */
    void (*fill_mirror)(Thread *self, Class *class, Object *mirror);
    /* Resolution calls these. The first may throw, for a class that the caller's loader has found. */
    bool (*check_package_access)(Thread *self, Class *caller, Class *target);
    void (*throw_no_such_field)(Thread *self, const Class *named, Symbol name, Symbol descriptor);

    /* Sets method->native, or throws UnsatisfiedLinkError. */
    bool (*bind_native)(Thread *self, Method *method);
    /* `index` is a MethodType, MethodHandle or Dynamic entry. A primitive constant comes back unboxed. */
    Slot (*resolve_constant)(Thread *self, Class *caller, uint16_t index);
    /* `index` is an InvokeDynamic entry. */
    CallTarget (*link_call_site)(Thread *self, Class *caller, uint16_t index);
    /* `index` is a Methodref to `method`, which is signature-polymorphic and is not invokeBasic or linkTo*. */
    CallTarget (*link_polymorphic)(Thread *self, Class *caller, uint16_t index, Method *method);
} Library;

extern Library library;
