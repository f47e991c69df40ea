/* vm/classes/describe.c: how messages name classes, methods, modules and loaders. */
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/java_string.h"

#include <string.h>

Symbol class_java_name(const Class *class) {
    const Class *element = class;
    while (class_is_array(element))
        element = element->component;
    Buffer text = {0};
    descriptor_print_binary_name(&text, class->name);
    if (element->hidden)
        *strrchr(text.data, '+') = '/';
    Symbol name = symbol_hold(loader_symbols(class->home), text.data, text.length);
    buffer_free(&text);
    return name;
}

void method_describe(Buffer *text, const Method *method) {
    descriptor_print_method(text, method->class->name, method->name, method->descriptor);
}

void loader_describe(Buffer *text, const Loader *loader) {
    static KnownField name_and_id = {.class = "java/lang/ClassLoader", .name = "nameAndId"};
    if (loader->object == NULL) {
        buffer_append_text(text, "'bootstrap'");
        return;
    }
    const Object *name = field_get(loader->object, &name_and_id).ref;
    if (name != NULL)
        string_append(text, name);
    else
        buffer_append_text(text, class_java_name(loader->object->class));
}

static void module_describe(Buffer *text, const Module *module) {
    if (module->name == NULL)
        buffer_append_text(text, "unnamed module");
    else
        buffer_printf(text, "module %s", module->name);
    bool in_jdk = module->location != NULL && strncmp(module->location, "jrt:", 4) == 0;
    if (module->version != NULL && !in_jdk)
        buffer_printf(text, "@%s", module->version);
    buffer_append_text(text, " of loader ");
    loader_describe(text, module->loader);
}

void class_describe_place(Buffer *text, const Class *class) {
    buffer_printf(text, "%s is in ", class_java_name(class));
    module_describe(text, class->module);
}

void class_describe_place_and_parent(Buffer *text, const Class *class) {
    static KnownField parent = {.class = "java/lang/ClassLoader", .name = "parent"};
    class_describe_place(text, class);
    if (loader_is_permanent(class->loader))
        return;
    buffer_append_text(text, ", parent loader ");
    loader_describe(text, loader_of(field_get(class->loader->object, &parent).ref));
}

void class_describe_places(Buffer *text, const Class *one, const Class *other) {
    if (one->module == other->module) {
        buffer_printf(text, "%s and %s are in ", class_java_name(one), class_java_name(other));
    } else {
        class_describe_place(text, one);
        buffer_printf(text, "; %s is in ", class_java_name(other));
    }
    module_describe(text, other->module);
}
