#include "native/binding.h"

#include "classfile/descriptor.h"
#include "classfile/utf8.h"
#include "native/call.h"
#include "native/env.h"
#include "vm/classes/loader.h"
#include "vm/library.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_ARGUMENTS = 5 }; /* With `self`, as many as go in registers. */

typedef struct {
    const NativeSignature *signature;
    char kinds[]; /* Of the C function's parameters. */
} CallPlan;

/* `leading` has the kinds of the parameters that come before the method's declared ones. */
static NativeBinding *binding_new(Method *method, void *function, const char *leading) {
    Arena *arena = &method->class->home->arena;
    CallPlan *plan = arena_allocate(arena, sizeof *plan + strlen(leading) + method->argument_count + 1);
    char *kind = stpcpy(plan->kinds, leading);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        *kind++ = native_kind(type);
    plan->signature = native_signature_new(arena, plan->kinds, method->result_kind);
    NativeBinding *binding = arena_allocate(arena, sizeof *binding);
    *binding = (NativeBinding){.function = function, .data = plan};
    return binding;
}

static const NativeBinding *binding_of(Method *method) {
    return atomic_load_explicit(&method->native, memory_order_acquire);
}

static Slot invoke_nothing(Thread *self, Method *method, Slot *arguments) { return slot_long(0); }

/* The common case. The slots past the last argument are still guest stack, and the function ignores them. */
static Slot invoke_with_few_words(Thread *self, Method *method, Slot *arguments) {
    int64_t (*function)(Thread *, int64_t, int64_t, int64_t, int64_t, int64_t) = binding_of(method)->function;
    int64_t result = function(self, arguments[0].j, arguments[1].j, arguments[2].j, arguments[3].j, arguments[4].j);
    return native_value(slot_long(result), method->result_kind);
}

static Slot invoke_directly(Thread *self, Method *method, Slot *arguments) {
    const NativeBinding *binding = binding_of(method);
    const CallPlan *plan = binding->data;
    Slot all[1 + method->argument_count];
    all[0] = slot_ref(self);
    memcpy(all + 1, arguments, method->argument_count * sizeof(Slot));
    return native_call(binding->function, plan->signature, all);
}

const NativeBinding *native_bind_direct(Method *method, void *function) {
    static const NativeBinding nothing = {.invoke = invoke_nothing};
    if (function == NULL)
        return &nothing;
    NativeBinding *binding = binding_new(method, function, method_is_static(method) ? "L" : "LL");
    const CallPlan *plan = binding->data;
    bool few_words = method->argument_count <= FEW_ARGUMENTS && native_takes_words(plan->kinds, method->result_kind);
    binding->invoke = few_words ? invoke_with_few_words : invoke_directly;
    return binding;
}

/* UnregisterNatives came between the caller's look at the binding and ours. */
static Slot bind_and_invoke(Thread *self, Method *method, Slot *arguments) {
    const NativeBinding *binding;
    while ((binding = binding_of(method)) == NULL)
        if (!library.bind_native(self, method))
            return slot_long(0);
    return binding->invoke(self, method, arguments);
}

static Slot invoke_jni(Thread *self, Method *method, Slot *arguments) {
    const NativeBinding *binding = binding_of(method);
    if (!binding_is_jni(binding))
        return bind_and_invoke(self, method, arguments);
    const CallPlan *plan = binding->data;
    Slot all[2 + method->argument_count];
    size_t count = 0;
    all[count++] = slot_ref(jni_env(self));
    if (method_is_static(method)) {
        if (method->class->mirror == NULL && class_mirror(self, method->class) == NULL)
            return slot_long(0);
        all[count++] = slot_ref(&method->class->mirror);
    }
    for (Slot *argument = arguments; argument < arguments + method->argument_count; argument++, count++)
        all[count] = plan->kinds[count] == 'L' && argument->ref != NULL ? slot_ref(&argument->ref) : *argument;

    JniLocals locals;
    jni_locals_open(self, &locals);
    jni_native_begin(self);
    Slot result = native_call(binding->function, plan->signature, all);
    jni_native_end(self);
    if (method->result_kind == 'L') /* A function that throws may return anything. */
        result.ref = self->exception == NULL ? jni_object((jobject)result.ref) : NULL;
    jni_locals_close(self, &locals);
    return result;
}

const NativeBinding *jni_bind(Method *method, void *function) {
    NativeBinding *binding = binding_new(method, function, "LL");
    binding->invoke = invoke_jni;
    return binding;
}

bool binding_is_jni(const NativeBinding *binding) { return binding != NULL && binding->invoke == invoke_jni; }

static void append_mangled(Buffer *out, const char *text, size_t length) {
    uint16_t *units = allocation_checked(malloc((length + 1) * sizeof *units));
    size_t count = utf8_to_utf16(text, length, units);
    for (size_t i = 0; i < count; i++) {
        uint16_t unit = units[i], lower = unit | ('a' - 'A');
        if ((lower >= 'a' && lower <= 'z') || (unit >= '0' && unit <= '9'))
            buffer_append_char(out, (char)unit);
        else if (unit == '/')
            buffer_append_char(out, '_');
        else if (unit == '_' || unit == ';' || unit == '[')
            buffer_append_text(out, unit == '_' ? "_1" : unit == ';' ? "_2" : "_3");
        else
            buffer_printf(out, "_0%04x", unit);
    }
    free(units);
}

void jni_short_name(Buffer *out, const Method *method) {
    buffer_append_text(out, "Java_");
    append_mangled(out, method->class->name, symbol_length(method->class->name));
    buffer_append_char(out, '_');
    append_mangled(out, method->name, symbol_length(method->name));
}

void jni_long_name(Buffer *out, const Method *method) {
    jni_short_name(out, method);
    buffer_append_text(out, "__");
    const char *parameters = method->descriptor + 1;
    append_mangled(out, parameters, descriptor_return_type(method->descriptor) - 1 - parameters);
}
