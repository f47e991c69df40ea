/* vm/classes/initialize.c: class initialisation (JVMS 5.5). The specification's lock is an atomic state and a latch:
 * the thread that moves the state to CLASS_INITIALIZING does the work, and any other waits at the latch, which opens
 * once the state is final. */
#include "vm/backtrace.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"

/* Step 6: the ConstantValue attributes. */
static bool set_constant_fields(Thread *self, Class *class) {
    for (const Field *field = class->fields; field < class->fields + class->file->field_count; field++) {
        if (field->info->constant_value == 0 || !(field->access & ACC_STATIC))
            continue;
        Slot value = resolve_literal(self, class->file, field->info->constant_value);
        if (self->exception != NULL)
            return false;
        value_store(field_static_address(field), field->kind, value);
    }
    return true;
}

/* Step 7. The superclass sees to the interfaces that it has, which come first in the list. */
static bool initialize_supertypes(Thread *self, Class *class) {
    if (class_is_interface(class) || class->super == NULL)
        return true;
    if (!c_stack_check(self) || !class_initialize(self, class->super))
        return false;
    for (uint32_t i = class->super->all_interface_count; i < class->all_interface_count; i++)
        if (class->all_interfaces[i]->has_default_methods && !class_initialize(self, class->all_interfaces[i]))
            return false;
    return true;
}

/* Step 9. */
static bool run_initializer(Thread *self, Class *class) {
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->name[0] == '<' && method->name[1] == 'c' && method_is_static(method) &&
            method->argument_count == 0) {
            call_method(self, method, NULL);
            break;
        }
    }
    return self->exception == NULL;
}

/* Keeps what went wrong, as the cause of each later NoClassDefFoundError. It is a summary, since the exception itself
 * could keep any amount of garbage alive. */
static void remember_failure(Thread *self, Class *class) {
    static KnownField thread_name = {.class = "java/lang/Thread", .name = "name"};
    Object *failure = exception_take(self);
    KEEP(self, failure);
    Buffer text = {0};
    buffer_append_text(&text, "Exception ");
    exception_describe(&text, failure);
    buffer_append_text(&text, " [in thread \"");
    const Object *name = self->object != NULL ? field_get(self->object, &thread_name).ref : NULL;
    if (name != NULL)
        string_append(&text, name);
    buffer_append_text(&text, "\"]");
    throw_buffer(self, "java/lang/ExceptionInInitializerError", &text);
    if (exception_is(self->exception, "java/lang/ExceptionInInitializerError")) {
        backtrace_copy(self->exception, failure);
        class->initialization_error = self->exception;
    }
    self->exception = failure;
}

static bool initialize(Thread *self, Class *class) {
    class->initializer = self;
    class_emit_event(EVENT_CLASS_INITIALIZE, class);
    bool succeeded =
        set_constant_fields(self, class) && initialize_supertypes(self, class) && run_initializer(self, class);
    if (!succeeded)
        remember_failure(self, class);
    class->initializer = NULL;
    atomic_store_explicit(&class->state, succeeded ? CLASS_INITIALIZED : CLASS_FAILED, memory_order_release);
    latch_count_down(&class->initialization_ended);
    if (!succeeded && !exception_is(self->exception, "java/lang/Error"))
        throw_wrapping(self, "java/lang/ExceptionInInitializerError", NULL);
    return succeeded;
}

bool class_initialize_slow(Thread *self, Class *class) {
    if (class->initializer == self)
        return true;
    Object *alive = class->loader->object;
    KEEP(self, alive);
    if (!class_link(self, class))
        return false;
    ClassState state = CLASS_LINKED;
    if (atomic_compare_exchange_strong(&class->state, &state, CLASS_INITIALIZING))
        return initialize(self, class);
    if (state == CLASS_INITIALIZING)
        latch_wait_as(&self->native, &class->initialization_ended, WAIT_FOREVER, WAIT_CLASS_INITIALIZATION, class);
    if (class->state == CLASS_INITIALIZED)
        return true;
    self->exception = class->initialization_error;
    throw_wrapping(self, "java/lang/NoClassDefFoundError", "Could not initialize class %s", class_java_name(class));
    return false;
}
