/* The general route: up-calls to java.lang.invoke.MethodHandleNatives, which builds the handles in Java. */
#include "runtime-lib/invoke/linkage.h"

#include "runtime-lib/invoke/member_name.h"
#include "runtime-lib/invoke/shortcuts.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/java_string.h"

/* The references that an up-call takes, in order. SUBJECT is the bootstrap method, or the class of the member. */
enum { CALLER, SUBJECT, NAME, TYPE, EXTRA, APPENDIX, REFERENCE_COUNT };

/* Each up-call has its own name, and its descriptor varies between JDK versions. */
static Method *up_call_method(const char *name) {
    static KnownClass natives = {.name = "java/lang/invoke/MethodHandleNatives"};
    Symbol wanted = symbol_intern(name);
    Class *class = known_class(&natives);
    for (uint32_t i = 0; i < class->method_count; i++)
        if (class->methods[i].name == wanted)
            return &class->methods[i];
    vm_abort("this JDK has no MethodHandleNatives.%s", name);
}

/* Passes as many of the references as the method takes, and `number` for its int parameter if it has one. */
static Object *up_call(Thread *self, const char *name, Object *const *references, int32_t number) {
    Method *method = up_call_method(name);
    Slot arguments[REFERENCE_COUNT + 1], *next = arguments;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        *next++ = *type == 'I' ? slot_int(number) : slot_ref(*references++);
    Slot result = call_method(self, method, arguments);
    return self->exception == NULL ? result.ref : NULL;
}

static bool check_type(Thread *self, Class *caller, Class *type) {
    return caller->trusted || class_is_primitive(type) || access_check_class(self, caller, type);
}

/* A MethodType for a method descriptor, and a Class for a field descriptor. */
static Object *resolve_type(Thread *self, Class *caller, Symbol descriptor) {
    if (descriptor[0] != '(') {
        Class *type = type_load(self, caller, descriptor);
        return type != NULL && check_type(self, caller, type) ? class_mirror(self, type) : NULL;
    }
    Signature signature;
    if (!signature_load(self, caller, descriptor, &signature) || !check_type(self, caller, signature.result))
        return NULL;
    for (int i = 0; i < signature.count; i++)
        if (!check_type(self, caller, signature.parameters[i]))
            return NULL;
    Object *parts[2] = {class_mirror(self, signature.result), NULL};
    KEEP_MANY(self, parts, 2);
    if (parts[0] == NULL || (parts[1] = (Object *)mirrors_new(self, signature.parameters, signature.count)) == NULL)
        return NULL;
    return up_call(self, "findMethodHandleType", parts, 0);
}

/* Fills in CALLER, NAME and TYPE of kept references. */
static bool describe(Thread *self, Object **references, Class *caller, Symbol name, Symbol descriptor) {
    return (references[CALLER] = class_mirror(self, caller)) != NULL &&
           (references[NAME] = string_literal(self, name)) != NULL &&
           (references[TYPE] = resolve_type(self, caller, descriptor)) != NULL;
}

/* Makes an up-call that answers with a MemberName, and leaves an appendix in the array that it takes at `position`. */
static CallTarget link_with_appendix(Thread *self, const char *name, Object **references, int position,
                                     int32_t number) {
    references[position] = (Object *)array_new_of(self, known_class(&object_class), 1);
    Object *member = references[position] != NULL ? up_call(self, name, references, number) : NULL;
    if (member == NULL)
        return (CallTarget){0};
    return (CallTarget){member_name_method(member), array_references((Array *)references[position])[0]};
}

static Object *resolve_method_handle(Thread *self, Class *caller, uint16_t index) {
    MethodHandleConstant handle = constant_method_handle(caller->file, index);
    MemberConstant member = constant_member(caller->file, handle.member_index);
    ConstantTag tag = constant_tag(caller->file, handle.member_index);
    Class *owner = resolve_class(self, caller, member.owner_index);
    if (owner == NULL)
        return NULL;
    if (tag != CONSTANT_FIELDREF && class_is_interface(owner) != (tag == CONSTANT_INTERFACE_METHODREF)) {
        throw_new(self, "java/lang/IncompatibleClassChangeError",
                  "Inconsistent constant pool data in classfile for class %s. Method '%s%s' at index %u should be %s",
                  class_java_name(owner), member.name, member.descriptor, index,
                  class_is_interface(owner) ? "CONSTANT_InterfaceMethodRef" : "CONSTANT_MethodRef");
        return NULL;
    }
    /* Java would report every failure to resolve the method as an IllegalAccessError (JVMS 5.4.3.5). */
    Bytecode call = handle.kind == REF_INVOKE_STATIC      ? BC_INVOKESTATIC
                    : handle.kind == REF_INVOKE_INTERFACE ? BC_INVOKEINTERFACE
                                                          : BC_INVOKEVIRTUAL;
    if (tag != CONSTANT_FIELDREF && resolve_method(self, &caller->methods[0], handle.member_index, call) == NULL)
        return NULL;
    Object *references[REFERENCE_COUNT] = {[SUBJECT] = class_mirror(self, owner)};
    KEEP_MANY(self, references, REFERENCE_COUNT);
    if (references[SUBJECT] == NULL || !describe(self, references, caller, member.name, member.descriptor))
        return NULL;
    return up_call(self, "linkMethodHandleConstant", references, handle.kind);
}

static char constant_kind(const ClassFile *file, uint16_t index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: return 'I';
    case CONSTANT_LONG: return 'J';
    case CONSTANT_FLOAT: return 'F';
    case CONSTANT_DOUBLE: return 'D';
    case CONSTANT_DYNAMIC: {
        Symbol type = constant_dynamic(file, index).descriptor;
        return descriptor_is_reference(type) ? 'L' : type[0];
    }
    default: return 'L';
    }
}

static Object *resolve_boxed(Thread *self, Class *caller, uint16_t index) {
    const Slot *value = resolve_constant(self, caller, index);
    return value != NULL ? box_new(self, constant_kind(caller->file, index), *value) : NULL;
}

/* Fills in kept references up to EXTRA, the static arguments, for a Dynamic or InvokeDynamic constant. */
static bool describe_bootstrap(Thread *self, Object **references, Class *caller, uint16_t index) {
    DynamicConstant constant = constant_dynamic(caller->file, index);
    BootstrapMethod bootstrap = classfile_bootstrap_method(caller->file, constant.bootstrap_index);
    references[SUBJECT] = resolve_boxed(self, caller, bootstrap.method_handle);
    if (references[SUBJECT] == NULL || !describe(self, references, caller, constant.name, constant.descriptor))
        return false;
    if (bootstrap.arguments.count == 0)
        return true;
    Array *arguments = array_new_of(self, known_class(&object_class), bootstrap.arguments.count);
    KEEP(self, arguments);
    for (unsigned i = 0; i < bootstrap.arguments.count && self->exception == NULL; i++)
        fill_element(self, &arguments, i, resolve_boxed(self, caller, index_list_get(bootstrap.arguments, i)));
    references[EXTRA] = (Object *)arguments;
    return self->exception == NULL;
}

/* JVMS 5.4.3.6: an Error passes as it is. */
static void wrap_bootstrap_failure(Thread *self) {
    if (self->exception != NULL && !exception_is(self->exception, "java/lang/Error"))
        throw_wrapping(self, "java/lang/BootstrapMethodError", "bootstrap method initialization exception");
}

static Slot resolve_dynamic(Thread *self, Class *caller, uint16_t index) {
    Object *references[REFERENCE_COUNT] = {NULL};
    KEEP_MANY(self, references, REFERENCE_COUNT);
    Slot value = slot_ref(NULL);
    if (describe_bootstrap(self, references, caller, index))
        value = slot_ref(up_call(self, "linkDynamicConstant", references, index));
    wrap_bootstrap_failure(self);
    char kind = constant_kind(caller->file, index);
    if (kind != 'L')
        box_unbox(value.ref, kind, &value); /* Java has converted it to the constant's type. */
    return value;
}

Slot linkage_resolve_constant(Thread *self, Class *caller, uint16_t index) {
    switch (constant_tag(caller->file, index)) {
    case CONSTANT_METHOD_TYPE: return slot_ref(resolve_type(self, caller, constant_method_type(caller->file, index)));
    case CONSTANT_METHOD_HANDLE: return slot_ref(resolve_method_handle(self, caller, index));
    default: return resolve_dynamic(self, caller, index);
    }
}

CallTarget linkage_link_call_site(Thread *self, Class *caller, uint16_t index) {
    CallTarget target = shortcut_link(self, caller, index);
    if (target.method == NULL && target.appendix == NULL && self->exception == NULL) {
        Object *references[REFERENCE_COUNT] = {NULL};
        KEEP_MANY(self, references, REFERENCE_COUNT);
        if (describe_bootstrap(self, references, caller, index))
            target = link_with_appendix(self, "linkCallSite", references, APPENDIX, index);
    }
    wrap_bootstrap_failure(self);
    return target;
}

CallTarget linkage_link_polymorphic(Thread *self, Class *caller, uint16_t index, Method *method) {
    Symbol descriptor = constant_member(caller->file, index).descriptor;
    Object *references[REFERENCE_COUNT] = {[SUBJECT] = class_mirror(self, method->class)};
    KEEP_MANY(self, references, REFERENCE_COUNT);
    if (references[SUBJECT] == NULL || !describe(self, references, caller, method->name, descriptor))
        return (CallTarget){0};
    return link_with_appendix(self, "linkMethod", references, EXTRA, REF_INVOKE_VIRTUAL);
}
