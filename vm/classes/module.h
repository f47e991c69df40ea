/* vm/classes/module.h: the module graph, as far as access checks need it (JVMS 5.3.6).
 *  1. Every class has a Module from the start. The boot loader makes records by name before Java defines them, and
 *     their `object` is NULL until then.
 *  2. Reads and exports are only ever added. No function here reaches a safepoint. Package names have slashes. */
#pragma once

#include "classfile/table.h"
#include "vm/classes/class.h"

struct Module {
    Object *object;           /* The java.lang.Module: one of its loader's roots. */
    Symbol name;              /* NULL if unnamed. */
    Symbol version, location; /* May be NULL. */
    Loader *loader;
    bool open;

    /* Private to vm/classes, and guarded by the class lock. */
    bool reads_unnamed;
    Table reads; /* A set of Modules. */
};

/* The module of `loader` that holds the package, else its unnamed module. */
Module *module_for_package(Loader *loader, Symbol package);
Module *module_of(Object *module_object);
/* Binds a java.lang.Module to its record, and sets `module` in the mirrors that were made before it.
 * NULL if the loader has a module of that name already. */
Module *module_define(Loader *loader, Object *module_object, Symbol name, Symbol version, Symbol location, bool open);
void module_define_boot_unnamed(Object *module_object);
bool module_add_package(Module *module, Symbol package);         /* False if another module of its loader has it. */
void module_add_reads(Module *from, Module *to);                 /* NULL `to`: all unnamed modules. */
void module_export_to(Module *from, Symbol package, Module *to); /* NULL `to`: all modules. */
void module_export_to_unnamed(Module *from, Symbol package);
