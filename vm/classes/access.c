/* vm/classes/access.c: access control (JVMS 5.4.4). */
#include "classfile/attributes.h"
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"

#include <string.h>

static bool nest_has_member(const Class *host, const Class *class) {
    return host->file != NULL && class_same_package(host, class) &&
           index_list_has_class(host->file, classfile_nest_members(host->file), class->name);
}

Class *class_nest_host(Thread *self, Class *class) {
    Class *known = atomic_load_explicit(&class->nest_host, memory_order_acquire);
    if (known != NULL)
        return known;
    uint16_t index = class->file != NULL ? classfile_nest_host(class->file) : 0;
    Class *host = index != 0 ? resolve_class(self, class, index) : class;
    if (host == NULL) {
        if (exception_is(self->exception, "java/lang/VirtualMachineError"))
            return NULL;
        exception_take(self);
    }
    if (host == NULL || (host != class && !nest_has_member(host, class)))
        host = class;
    return atomic_compare_exchange_strong(&class->nest_host, &known, host) ? host : known;
}

/* An array class has the package, the module and the `public` of its element type. */
bool access_allows_class(const Class *caller, const Class *target) {
    if (class_same_package(caller, target))
        return true;
    return (target->access & ACC_PUBLIC) && module_reads(caller->module, target->module) &&
           module_exports(target->module, target->package, caller->module);
}

static void name_module(Thread *self, Buffer *text, const Module *module) {
    if (module->name != NULL)
        buffer_printf(text, "module %s", module->name);
    else
        buffer_printf(text, "unnamed module @0x%x",
                      module->object != NULL ? object_identity_hash(self, module->object) : 0);
}

void access_explain_modules(Thread *self, Buffer *text, const Class *caller, const Class *target) {
    buffer_printf(text, "class %s (in ", class_java_name(caller));
    name_module(self, text, caller->module);
    buffer_printf(text, ") cannot access class %s (in ", class_java_name(target));
    name_module(self, text, target->module);
    buffer_append_text(text, ") because ");
    if (!module_reads(caller->module, target->module)) {
        name_module(self, text, caller->module);
        buffer_append_text(text, " does not read ");
        name_module(self, text, target->module);
    } else {
        name_module(self, text, target->module);
        buffer_append_text(text, " does not export ");
        descriptor_print_binary_name(text, target->package);
        buffer_append_text(text, " to ");
        name_module(self, text, caller->module);
    }
}

bool access_check_class(Thread *self, Class *caller, Class *target) {
    if (access_allows_class(caller, target))
        return true;
    while (class_is_array(target))
        target = target->component;
    Buffer text = {0};
    if (target->access & ACC_PUBLIC) {
        access_explain_modules(self, &text, caller, target);
    } else {
        buffer_printf(&text, "failed to access class %s from class %s (", class_java_name(target),
                      class_java_name(caller));
        class_describe_places(&text, target, caller);
        buffer_append_char(&text, ')');
    }
    throw_buffer(self, "java/lang/IllegalAccessError", &text);
    return false;
}

static bool allows_member(Thread *self, Class *caller, Class *named, Class *declaring, uint16_t access) {
    if ((access & ACC_PUBLIC) || caller == declaring)
        return true;
    if (access & ACC_PRIVATE) {
        Class *host = class_nest_host(self, caller);
        return host != NULL && host == class_nest_host(self, declaring);
    }
    if (class_same_package(caller, declaring))
        return true;
    return (access & ACC_PROTECTED) && class_is_subtype(caller, declaring) &&
           ((access & ACC_STATIC) || class_is_subtype(named, caller) || class_is_subtype(caller, named));
}

bool access_check_member(Thread *self, Class *caller, Class *named, Class *declaring, uint16_t access, Symbol name,
                         Symbol descriptor) {
    if (class_is_array(named) && strcmp(name, "clone") == 0) /* Public in an array (JLS 10.7). */
        return true;
    if (allows_member(self, caller, named, declaring, access))
        return true;
    if (self->exception != NULL)
        return false;
    Buffer text = {0};
    buffer_printf(&text, "class %s tried to access %s%s%s", class_java_name(caller),
                  access & ACC_ABSTRACT ? "abstract " : "", access & ACC_PROTECTED ? "protected " : "",
                  access & ACC_PRIVATE ? "private " : "");
    if (descriptor[0] == '(') {
        buffer_append_text(&text, "method '");
        descriptor_print_method(&text, declaring->name, name, descriptor);
        buffer_append_text(&text, "' (");
    } else {
        buffer_printf(&text, "field %s.%s (", class_java_name(declaring), name);
    }
    class_describe_places(&text, caller, declaring);
    buffer_append_char(&text, ')');
    throw_buffer(self, "java/lang/IllegalAccessError", &text);
    return false;
}
