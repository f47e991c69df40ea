/* vm/classes/loader.h: class loaders, and the loading and defining of classes (JVMS 5.3).
 *  1. The boot loader runs no Java code and allocates no object, so it never reaches a safepoint.
 *  2. A loader owns the memory of its classes and their roots. The collector marks a loader like an object: it visits
 *     the roots of the marked ones, and unloads the rest.
 *  3. A hidden class that may be unloaded before its loader gets a Loader record of its own, as a mere home. It shares
 *     that with its array classes and lambdas. */
#pragma once

#include "classfile/arena.h"
#include "classfile/table.h"
#include "vm/classes/class.h"
#include "vm/heap/roots.h"

typedef enum {
    LOADER_BOOT,
    LOADER_PLATFORM,
    LOADER_APPLICATION, /* This and those above it live for the whole run. */
    LOADER_REFLECTION,  /* Holds one accessor that the JDK generated, which no access check may hinder. */
    LOADER_USER,
} LoaderKind;

struct Loader {
    Object *object; /* The ClassLoader, one of its roots; NULL for the boot loader. A mere home has a mirror. */
    Loader *host;   /* Of a mere home: the real loader. */
    bool marked;    /* The collector's. */
    Arena arena;
    SymbolHolder symbols;
    Class *classes; /* Those that it defined, arrays and hidden classes too. */
    Module *unnamed_module;
    Loader *next; /* The list of all loaders starts at boot_loader. */
    LoaderKind kind;

    /* Private to vm/classes. The tables are keyed by name and guarded by the class lock. */
    bool parallel_capable;
    Table loaded; /* Each Class for which this is an initiating loader. */
    Table constraints, modules, packages;
    _Atomic(struct LoaderRoot *) roots;
};

extern Loader boot_loader;

static inline bool loader_is_permanent(const Loader *loader) { return loader->kind <= LOADER_APPLICATION; }
static inline Loader *loader_real(Loader *home) { return home->host != NULL ? home->host : home; }
static inline SymbolHolder *loader_symbols(Loader *home) { return loader_is_permanent(home) ? NULL : &home->symbols; }

typedef struct {
    uint64_t loaded, unloaded; /* Since the start, without arrays and primitive types. */
} ClassCounts;

ClassCounts loader_class_counts(void);

/* The record of a ClassLoader, made on first need; the boot loader for NULL. Reaches no safepoint. */
Loader *loader_of(Object *class_loader);
/* A cell that keeps `object` alive, and follows it, for as long as the loader lives. Reaches no safepoint. */
Object **loader_new_root(Loader *loader, Object *object);

/* NULL if the boot loader has no such class. `name` may be an array's. */
Class *loader_load_boot(Symbol name);
/* A class for which `loader` is already an initiating loader, or NULL. */
Class *loader_find_loaded(Loader *loader, Symbol name);
/* Loads as Class.forName does: a missing class is a ClassNotFoundException. `name` has slashes. */
Class *loader_load(Thread *self, Loader *loader, Symbol name);
/* Loads as resolution does: a missing class is a NoClassDefFoundError. */
Class *loader_require(Thread *self, Loader *loader, Symbol name);
/* The same for one field descriptor, or "V", of `length` bytes. */
Class *loader_require_type(Thread *self, Loader *loader, const char *descriptor, size_t length);

typedef struct {
    Symbol name;          /* NULL to take it from the bytes. A hidden class takes this one whatever the bytes say. */
    const uint8_t *bytes; /* Outside the heap. They are copied. */
    size_t length;
    const char *source;        /* For -verbose:class; may be NULL. */
    Object *protection_domain; /* Stored in the mirror's field protectionDomain, injected if the JDK has none. */
    Class *nest_host;          /* Of a hidden nestmate; else NULL. */
    bool hidden;
    bool unloads_alone; /* A hidden class that its loader does not keep alive. */
    bool trusted;       /* Made by the VM or the JDK: skip verification and honour VM annotations. */
} ClassDefinition;

Class *loader_define(Thread *self, Loader *home, ClassDefinition definition);

/* For the collector, with the world stopped. */
void loader_visit_roots(Loader *loader, RootVisitor visit);
Loader *loader_existing(const Object *class_loader); /* NULL if it has no record yet. */
size_t loader_unload_unmarked(void);                 /* Returns the number of classes unloaded. */
