#include "vm/classes/internal.h"

typedef struct {
    Module *module;
    bool exported_to_all, exported_to_unnamed;
    Table exported_to; /* A set of Modules. */
} Package;

static KnownField vm_module = {.class = "java/lang/Module", .name = "vm_module"};

Module *module_new(Loader *loader, Symbol name) {
    Module *module = arena_allocate(&loader->arena, sizeof *module);
    module->loader = loader;
    module->name = name;
    return module;
}

/* This and the next find a record or make it. The caller holds the class lock. */
static Module *module_named(Loader *loader, Symbol name) {
    Module *module = table_get(&loader->modules, name);
    if (module == NULL) {
        module = module_new(loader, name);
        table_put(&loader->modules, name, module);
    }
    return module;
}

static Package *package_named(Module *module, Symbol name) {
    Package *package = table_get(&module->loader->packages, name);
    if (package == NULL) {
        package = arena_allocate(&module->loader->arena, sizeof *package);
        package->module = module;
        table_put(&module->loader->packages, name, package);
    }
    return package;
}

Module *module_for_boot_package(Symbol package, const char *module_name) {
    if (module_name == NULL)
        return boot_loader.unnamed_module;
    classes_lock();
    const Package *record = table_get(&boot_loader.packages, package);
    if (record == NULL)
        record = package_named(module_named(&boot_loader, symbol_intern(module_name)), package);
    classes_unlock();
    return record->module;
}

Module *module_for_package(Loader *loader, Symbol package) {
    classes_lock();
    const Package *record = table_get(&loader->packages, package);
    classes_unlock();
    return record != NULL ? record->module : loader->unnamed_module;
}

Module *module_of(Object *module_object) {
    static KnownField loader = {.class = "java/lang/Module", .name = "loader"};
    Module *named = (Module *)field_get(module_object, &vm_module).j;
    return named != NULL ? named : loader_of(field_get(module_object, &loader).ref)->unnamed_module;
}

Module *module_define(Loader *loader, Object *module_object, Symbol name, Symbol version, Symbol location, bool open) {
    classes_lock();
    bool has_classes = table_get(&loader->modules, name) != NULL;
    Module *module = module_named(loader, name);
    if (module->object != NULL) {
        classes_unlock();
        return NULL;
    }
    module->object = module_object;
    module->version = version;
    module->location = location;
    module->open = open;
    classes_unlock();
    field_set(module_object, &vm_module, slot_long((intptr_t)module));
    if (has_classes)
        mirrors_set_module(module);
    return module;
}

void module_define_boot_unnamed(Object *module_object) {
    boot_loader.unnamed_module->object = module_object;
    mirrors_set_module(boot_loader.unnamed_module);
}

bool module_add_package(Module *module, Symbol package) {
    classes_lock();
    bool added = package_named(module, package)->module == module;
    classes_unlock();
    return added;
}

void module_add_reads(Module *from, Module *to) {
    classes_lock();
    if (to == NULL)
        from->reads_unnamed = true;
    else if (from->name != NULL)
        table_put(&from->reads, to, to);
    classes_unlock();
}

void module_export_to(Module *from, Symbol package, Module *to) {
    if (from->name == NULL)
        return;
    classes_lock();
    Package *record = package_named(from, package);
    if (to == NULL)
        record->exported_to_all = true;
    else
        table_put(&record->exported_to, to, to);
    classes_unlock();
}

void module_export_to_unnamed(Module *from, Symbol package) {
    if (from->name == NULL)
        return;
    classes_lock();
    package_named(from, package)->exported_to_unnamed = true;
    classes_unlock();
}

bool module_reads(const Module *from, const Module *to) {
    if (from == to || from->name == NULL || from->object == NULL || to == known_class(&object_class)->module)
        return true;
    classes_lock();
    bool reads = (to->name == NULL && from->reads_unnamed) || table_get(&from->reads, to) != NULL;
    classes_unlock();
    return reads;
}

bool module_exports(const Module *from, Symbol name, const Module *to) {
    if (from == to || from->name == NULL || from->object == NULL || from->open)
        return true;
    classes_lock();
    const Package *package = table_get(&from->loader->packages, name);
    bool exports = package != NULL && (package->exported_to_all || (to->name == NULL && package->exported_to_unnamed) ||
                                       table_get(&package->exported_to, to) != NULL);
    classes_unlock();
    return exports;
}

void modules_visit_roots(Loader *loader, RootVisitor visit) {
    if (loader->unnamed_module != NULL)
        visit(&loader->unnamed_module->object);
    for (TableEntry *entry = NULL; (entry = table_next(&loader->modules, entry)) != NULL;)
        visit(&((Module *)entry->value)->object);
}

static void visit_module_sets(Loader *loader, void (*visit)(Table *set)) {
    for (TableEntry *entry = NULL; (entry = table_next(&loader->modules, entry)) != NULL;)
        visit(&((Module *)entry->value)->reads);
    for (TableEntry *entry = NULL; (entry = table_next(&loader->packages, entry)) != NULL;)
        visit(&((Package *)entry->value)->exported_to);
}

static void keep_marked(Table *set) {
    Table kept = {0};
    for (TableEntry *entry = NULL; (entry = table_next(set, entry)) != NULL;) {
        Module *module = entry->value;
        if (module->loader == &boot_loader || module->loader->marked)
            table_put(&kept, module, module);
    }
    table_free(set);
    *set = kept;
}

void modules_forget_unmarked(Loader *survivor) { visit_module_sets(survivor, keep_marked); }

void modules_free(Loader *dead) {
    visit_module_sets(dead, table_free);
    table_free(&dead->modules);
    table_free(&dead->packages);
}
