/* vm/classes/link.c: linking (JVMS 5.4.1, 5.4.2). It only checks, so racing threads may each do it and need no lock. */
#include "vm/classes/internal.h"
#include "vm/exceptions.h"
#include "vm/options.h"
#include "vm/verify/verifier.h"

typedef struct {
    Thread *self;
    Class *class;
} Verification;

static void *verifier_load(void *context, Symbol name) {
    const Verification *verification = context;
    Class *class = verification->class;
    return name == class->file->name ? class : loader_require(verification->self, class->loader, name);
}

static void *verifier_superclass(void *context, void *class) { return ((Class *)class)->super; }
static const ClassFile *verifier_classfile(void *context, void *class) { return ((Class *)class)->file; }
static bool verifier_same_package(void *context, void *class, void *other) { return class_same_package(class, other); }

static void verifier_note_endless_call(void *context, const uint8_t *jsr) {
    class_note_endless_call(((Verification *)context)->class, jsr);
}

static bool verify(Thread *self, Class *class) {
    VerifierEnvironment environment = {.context = &(Verification){self, class},
                                       .current = class,
                                       .load = verifier_load,
                                       .superclass = verifier_superclass,
                                       .classfile = verifier_classfile,
                                       .same_package = verifier_same_package,
                                       .note_endless_call = verifier_note_endless_call};
    Buffer message = {0};
    bool safe = verify_class(class->file, &environment, &message);
    if (!safe && self->exception == NULL)
        throw_buffer(self, verify_exception_for(buffer_text(&message)), &message);
    buffer_free(&message);
    return safe;
}

/* A call of `declared` may run `selected`, so their loaders must agree on the types that pass between them. */
static bool constrain_override(Thread *self, const Class *class, const Method *selected, const Method *declared) {
    if (selected == NULL || declared == NULL)
        return true;
    Symbol type = constraints_add(declared->descriptor, selected->class->loader, declared->class->loader);
    if (type == NULL)
        return true;
    Buffer text = {0};
    bool of_interface = class_is_interface(declared->class);
    buffer_printf(&text, "loader constraint violation %sfor class %s: when selecting %smethod '",
                  of_interface ? "in interface itable initialization " : "", class_java_name(class),
                  of_interface ? "" : "overriding ");
    method_describe(&text, of_interface ? declared : selected);
    buffer_append_char(&text, '\'');
    if (of_interface)
        throw_constraint_conflict(self, &text, (Party){"for super interface", declared->class, ","},
                                  (Party){"of the selected method's class,", selected->class, ""}, type, true);
    else
        throw_constraint_conflict(self, &text, (Party){"of the selected method's type", selected->class, ","},
                                  (Party){"for its super type", declared->class, ""}, type, true);
    return false;
}

static bool constrain_superclass(Thread *self, const Class *class, const Class *super) {
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->name[0] == '<' || (method->access & (ACC_PRIVATE | ACC_STATIC)))
            continue;
        const Method *declared = class_overridable_method(super, method->name, method->descriptor);
        if (declared != NULL && (declared->access & (ACC_PUBLIC | ACC_PROTECTED)) &&
            !constrain_override(self, class, method, declared))
            return false;
    }
    return true;
}

static bool constrain_interface(Thread *self, const Class *class, const Class *interface) {
    for (const Method *method = interface->methods; method < interface->methods + interface->method_count; method++)
        if (!(method->access & (ACC_PRIVATE | ACC_STATIC)) && constraints_apply_to(method->descriptor) &&
            !constrain_override(self, class, class_find_method(class, method->name, method->descriptor), method))
            return false;
    return true;
}

static bool constrain_overrides(Thread *self, const Class *class) {
    bool one_loader = true;
    for (const Class *super = class->super; super->super != NULL; super = super->super) {
        if (super->loader == class->loader)
            continue;
        one_loader = false;
        if (!constrain_superclass(self, class, super))
            return false;
    }
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        one_loader &= class->all_interfaces[i]->loader == class->loader;
    for (uint32_t i = 0; !one_loader && i < class->all_interface_count; i++)
        if (!constrain_interface(self, class, class->all_interfaces[i]))
            return false;
    return true;
}

bool class_link(Thread *self, Class *class) {
    if (atomic_load_explicit(&class->state, memory_order_acquire) != CLASS_LOADED)
        return true;
    if (!c_stack_check(self) || (class->super != NULL && !class_link(self, class->super)))
        return false;
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (!class_link(self, class->interfaces[i]))
            return false;
    if (!class->trusted && ((vm_options.verify && !verify(self, class)) || !constrain_overrides(self, class)))
        return false;
    ClassState loaded = CLASS_LOADED;
    atomic_compare_exchange_strong(&class->state, &loaded, CLASS_LINKED);
    return true;
}
