/* java.lang.Module: Java builds and checks the module graph, and copies here what access checks need. */
#include "vm/classes/module.h"
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/natives.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/java_string.h"

static Symbol symbol_or_null(const Object *string) { return string != NULL ? string_to_symbol(NULL, string) : NULL; }
static Module *module_or_null(Object *object) { return object != NULL ? module_of(object) : NULL; }

static void Module_defineModule0(Thread *self, Object *object, bool open, Object *version, Object *location,
                                 Array *packages) {
    static KnownField module_name = {.class = "java/lang/Module", .name = "name"};
    static KnownField module_loader = {.class = "java/lang/Module", .name = "loader"};
    Loader *loader = loader_of(field_get(object, &module_loader).ref);
    Symbol name = string_to_symbol(NULL, field_get(object, &module_name).ref);
    Module *module = module_define(loader, object, name, symbol_or_null(version), symbol_or_null(location), open);
    if (module == NULL) {
        throw_new(self, "java/lang/IllegalStateException", "Module %s is already defined", name);
        return;
    }
    for (int32_t i = 0; packages != NULL && i < packages->length; i++) {
        Object *package = array_references(packages)[i];
        if (!module_add_package(module, string_to_class_name(NULL, package))) {
            throw_new(self, "java/lang/IllegalStateException",
                      "Package %s for module %s is already in another module defined to the class loader",
                      string_to_symbol(NULL, package), name);
            return;
        }
    }
    if (loader == &boot_loader)
        boot_classes_add_module(name);
}

static void Module_addReads0(Thread *self, Object *from, Object *to) {
    module_add_reads(module_of(from), module_or_null(to));
}

static void Module_addExports0(Thread *self, Object *from, Object *package, Object *to) {
    module_export_to(module_of(from), string_to_class_name(NULL, package), module_or_null(to));
}

static void Module_addExportsToAll0(Thread *self, Object *from, Object *package) {
    Module_addExports0(self, from, package, NULL);
}

static void Module_addExportsToAllUnnamed0(Thread *self, Object *from, Object *package) {
    module_export_to_unnamed(module_of(from), string_to_class_name(NULL, package));
}

NATIVES(Module_natives, "java/lang/Module", {"defineModule0", NULL, Module_defineModule0},
        {"addReads0", NULL, Module_addReads0}, {"addExports0", NULL, Module_addExports0},
        {"addExportsToAll0", NULL, Module_addExportsToAll0},
        {"addExportsToAllUnnamed0", NULL, Module_addExportsToAllUnnamed0});
