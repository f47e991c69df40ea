#include "runtime-lib/resolution.h"

#include "classfile/descriptor.h"
#include "runtime-lib/jdk.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/call.h"

bool resolution_check_package_access(Thread *self, Class *caller, Class *target) {
    static KnownField manager = {.class = "java/lang/System", .name = "security"};
    static KnownField domain = {.class = "java/lang/Class", .name = "protectionDomain"};
    static KnownMethod check = {.class = "java/lang/ClassLoader",
                                .name = "checkPackageAccess",
                                .descriptor = "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"};
    if (!known_field_exists(&manager) || field_get(NULL, &manager).ref == NULL)
        return true;
    Object *mirror = class_mirror(self, target);
    if (mirror == NULL)
        return false;
    Slot arguments[] = {slot_ref(caller->loader->object), slot_ref(mirror), field_get(caller->mirror, &domain)};
    if (arguments[2].ref != NULL)
        call_known(self, &check, arguments);
    return self->exception == NULL;
}

void resolution_throw_no_such_field(Thread *self, const Class *named, Symbol name, Symbol descriptor) {
    Buffer text = {0};
    if (jdk.terse_errors) {
        buffer_append_text(&text, name);
    } else {
        buffer_printf(&text, "Class %s does not have member field '", class_java_name(named));
        descriptor_print_type(&text, descriptor);
        buffer_printf(&text, " %s'", name);
    }
    throw_buffer(self, "java/lang/NoSuchFieldError", &text);
}
