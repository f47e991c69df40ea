/* The native accessors behind Method.invoke and Constructor.newInstance. Java has checked access already. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/dispatch.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/call.h"

static const char illegal_argument[] = "java/lang/IllegalArgumentException";

/* Checks, unboxes and widens `given`, which may be null, into `slots`. Reaches a safepoint only to throw. */
static bool unpack_arguments(Thread *self, const Array *types, const Array *given, Slot *slots) {
    int32_t count = given != NULL ? given->length : 0;
    if (count != types->length) {
        throw_new(self, illegal_argument,
                  jdk_version == 17 ? "wrong number of arguments" : "wrong number of arguments: %d expected: %d", count,
                  types->length);
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const Class *type = mirror_class(array_references(types)[i]);
        Object *argument = value_load(&array_references(given)[i], 'L').ref;
        slots[i] = slot_ref(argument);
        bool fits = class_is_primitive(type) ? box_unbox(argument, type->kind, &slots[i])
                                             : argument == NULL || class_is_subtype(argument->class, type);
        if (!fits) {
            throw_new(self, illegal_argument, argument != NULL ? "argument type mismatch" : NULL);
            return false;
        }
    }
    return true;
}

static bool check_receiver(Thread *self, const Method *method, const Object *receiver) {
    if (receiver == NULL)
        throw_null_pointer(self);
    else if (!class_is_subtype(receiver->class, method->class))
        throw_new(self, illegal_argument,
                  jdk_version < 25 ? "object is not an instance of declaring class"
                                   : "object of type %s is not an instance of %s",
                  class_java_name(receiver->class), class_java_name(method->class));
    return self->exception == NULL;
}

static Object *wrap_target_exception(Thread *self) {
    static KnownMethod constructor = {.class = "java/lang/reflect/InvocationTargetException",
                                      .name = "<init>",
                                      .descriptor = "(Ljava/lang/Throwable;)V"};
    Slot thrown = slot_ref(exception_take(self));
    Object *wrapper = call_new(self, known_method(&constructor), &thrown);
    if (self->exception == NULL)
        self->exception = wrapper;
    return NULL;
}

static Object *MethodAccessor_invoke(Thread *self, Object *reflected, Object *receiver, Array *given) {
    static KnownField types = {.class = "java/lang/reflect/Method", .name = "parameterTypes"};
    KEEP(self, reflected);
    KEEP(self, receiver);
    KEEP(self, given);
    Method *method = member_method_of(reflected);
    bool is_static = method_is_static(method);
    if (is_static ? !class_initialize(self, method->class) : !check_receiver(self, method, receiver))
        return NULL;
    Slot slots[1 + DESCRIPTOR_MAX_PARAMETER_SLOTS];
    slots[0] = slot_ref(receiver);
    if (!unpack_arguments(self, (Array *)field_get(reflected, &types).ref, given, is_static ? slots : slots + 1))
        return NULL;
    if (method_is_signature_polymorphic(method)) {
        throw_new(self, "java/lang/UnsupportedOperationException", "%s.%s cannot be invoked reflectively",
                  method->class->name + sizeof "java/lang/invoke", method->name);
        return wrap_target_exception(self);
    }
    Slot result = dispatch_is_static(method) ? call_method(self, method, slots) : call_virtual(self, method, slots);
    return self->exception == NULL ? box_new(self, method->result_kind, result) : wrap_target_exception(self);
}

static Object *ConstructorAccessor_newInstance(Thread *self, Object *reflected, Array *given) {
    static KnownField types = {.class = "java/lang/reflect/Constructor", .name = "parameterTypes"};
    KEEP(self, reflected);
    KEEP(self, given);
    Method *constructor = member_method_of(reflected);
    Slot slots[DESCRIPTOR_MAX_PARAMETER_SLOTS];
    if (!class_initialize(self, constructor->class) ||
        !unpack_arguments(self, (Array *)field_get(reflected, &types).ref, given, slots))
        return NULL;
    Object *object = call_new(self, constructor, slots);
    return self->exception == NULL ? object : wrap_target_exception(self);
}

/* JDK 17 has the first two, 25 the last two, and 21 all four. */
NATIVES(NativeMethodAccessor_natives, "jdk/internal/reflect/NativeMethodAccessorImpl",
        {"invoke0", NULL, MethodAccessor_invoke});
NATIVES(NativeConstructorAccessor_natives, "jdk/internal/reflect/NativeConstructorAccessorImpl",
        {"newInstance0", NULL, ConstructorAccessor_newInstance});
NATIVES(DirectMethodAccessor_natives, "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor",
        {"invoke0", NULL, MethodAccessor_invoke});
NATIVES(DirectConstructorAccessor_natives, "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor",
        {"newInstance0", NULL, ConstructorAccessor_newInstance});
