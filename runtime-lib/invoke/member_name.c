/* java.lang.invoke.MethodHandleNatives: resolving and reading MemberNames, and retargeting call sites. */
#include "runtime-lib/invoke/member_name.h"

#include "classfile/constants.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "runtime-lib/resolution.h"
#include "vm/backtrace.h"
#include "vm/classes/dispatch.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <string.h>

/* MemberName.flags, above the access flags. */
enum {
    IS_METHOD = 0x10000,
    IS_CONSTRUCTOR = 0x20000,
    IS_FIELD = 0x40000,
    IS_CALLER_SENSITIVE = 0x100000,
    IS_TRUSTED_FINAL = 0x200000,
    IS_HIDDEN = 0x400000,
    KIND_SHIFT = 24,
    KIND_MASK = 0xf,
};

static KnownField class_field = {.class = "java/lang/invoke/MemberName", .name = "clazz"};
static KnownField name_field = {.class = "java/lang/invoke/MemberName", .name = "name"};
static KnownField type_field = {.class = "java/lang/invoke/MemberName", .name = "type"};
static KnownField flags_field = {.class = "java/lang/invoke/MemberName", .name = "flags"};
static KnownField target_field = {.class = "java/lang/invoke/MemberName", .name = "vm_target"};

static void *target_of(const Object *member) { return (void *)(intptr_t)field_get(member, &target_field).j; }
static bool names_field(const Object *member) { return field_get(member, &flags_field).i & IS_FIELD; }
static MethodHandleKind kind_of(const Object *member) {
    return field_get(member, &flags_field).i >> KIND_SHIFT & KIND_MASK;
}

Method *member_name_method(const Object *member) { return target_of(member); }

static void set_target(Thread *self, Object *member, const void *target, Class *class, int32_t flags,
                       MethodHandleKind kind) {
    KEEP(self, member);
    Object *mirror = class_mirror(self, class);
    if (mirror == NULL)
        return;
    field_set(member, &class_field, slot_ref(mirror));
    field_set(member, &flags_field, slot_int(flags | (int32_t)kind << KIND_SHIFT));
    field_set(member, &target_field, slot_long((intptr_t)target));
}

int32_t member_name_method_flags(const Method *method) {
    int32_t flags = method->access | (strcmp(method->name, "<init>") == 0 ? IS_CONSTRUCTOR : IS_METHOD);
    if (method_is_signature_polymorphic(method))
        flags &= ~ACC_VARARGS; /* It stands for a method of exactly the type asked for. */
    if (method_is_annotated(method, ANNOTATION_CALLER_SENSITIVE))
        flags |= IS_CALLER_SENSITIVE;
    return jdk.has_class_frame_info && method_is_hidden(method) ? flags | IS_HIDDEN : flags;
}

/* The kind that Java is told is that of the dispatch which calls will need. */
void member_name_set_method(Thread *self, Object *member, Method *method, Class *named, bool exact) {
    int32_t flags = member_name_method_flags(method);
    Class *class = method->class;
    MethodHandleKind kind = REF_INVOKE_VIRTUAL;
    if (method_is_static(method))
        kind = REF_INVOKE_STATIC;
    else if (exact || (flags & IS_CONSTRUCTOR) || dispatch_is_static(method))
        kind = REF_INVOKE_SPECIAL;
    else if (class_is_interface(class) && class_is_interface(named))
        kind = REF_INVOKE_INTERFACE;
    else if (class_is_interface(class))
        class = named; /* To Java, a virtual method belongs to a class. */
    set_target(self, member, method, class, flags, kind);
}

static void set_field(Thread *self, Object *member, const Field *field, bool setter) {
    MethodHandleKind kind = field->access & ACC_STATIC ? (setter ? REF_PUT_STATIC : REF_GET_STATIC)
                                                       : (setter ? REF_PUT_FIELD : REF_GET_FIELD);
    int32_t flags = field->access | IS_FIELD | (field_is_trusted_final(field) ? IS_TRUSTED_FINAL : 0);
    set_target(self, member, field, field->class, flags, kind);
}

static void MethodHandleNatives_init(Thread *self, Object *member, Object *reflected) {
    static KnownClass field_class = {.name = "java/lang/reflect/Field"};
    if (reflected->class == known_class(&field_class)) {
        set_field(self, member, member_field_of(reflected), false);
        return;
    }
    Method *method = member_method_of(reflected);
    if (!method_is_signature_polymorphic(method)) /* Java makes an invoker for one that stays unresolved. */
        member_name_set_method(self, member, method, method->class, false);
}

static void MethodHandleNatives_expand(Thread *self, Object *member) {
    const Method *method = target_of(member);
    const Field *field = target_of(member);
    if (method == NULL)
        return;
    KEEP(self, member);
    if (fill_text_if_null(self, &member, &name_field, names_field(member) ? field->name : method->name))
        fill_text_if_null(self, &member, &type_field, names_field(member) ? field->descriptor : method->descriptor);
}

static void append_type(Buffer *descriptor, const Object *mirror) {
    const Class *class = mirror_class(mirror);
    if (class_is_primitive(class))
        buffer_append_char(descriptor, class->kind);
    else
        buffer_printf(descriptor, class_is_array(class) ? "%s" : "L%s;", class->name);
}

/* `type` is a Class, a MethodType or a descriptor. */
static Symbol descriptor_of(SymbolHolder *names, const Object *type) {
    static KnownField result = {.class = "java/lang/invoke/MethodType", .name = "rtype"};
    static KnownField parameters = {.class = "java/lang/invoke/MethodType", .name = "ptypes"};
    if (type->class == known_class(&string_class))
        return string_to_symbol(names, type);
    Buffer text = {0};
    if (type->class == known_class(&class_class)) {
        append_type(&text, type);
    } else {
        const Array *types = (Array *)field_get(type, &parameters).ref;
        buffer_append_char(&text, '(');
        for (int32_t i = 0; i < types->length; i++)
            append_type(&text, array_references(types)[i]);
        buffer_append_char(&text, ')');
        append_type(&text, field_get(type, &result).ref);
    }
    Symbol descriptor = symbol_hold(names, text.data, text.length);
    buffer_free(&text);
    return descriptor;
}

/* A handle can name invokeBasic and linkTo*, but not the public signature-polymorphic methods, which need linking. */
static Method *find_method(const Class *named, Symbol name, Symbol descriptor) {
    if (name[0] == '<')
        return strcmp(name, "<init>") == 0 ? class_declared_method(named, name, descriptor) : NULL;
    Method *method = class_find_method(named, name, descriptor);
    return method != NULL && (method->access & ACC_PUBLIC) && method_is_signature_polymorphic(method) ? NULL : method;
}

static void throw_about_method(Thread *self, const char *error, const char *preface, const Class *named, Symbol name,
                               Symbol descriptor) {
    Buffer text = {0};
    descriptor_print_method(&text, named->name, name, descriptor);
    throw_new(self, error, "%s'%s'", preface, text.data);
    buffer_free(&text);
}

/* The checks of JVMS 5.4.3.5. A null `caller` is trusted. */
static bool check_method(Thread *self, Class *caller, Class *named, const Method *method, MethodHandleKind kind) {
    static const char changed[] = "java/lang/IncompatibleClassChangeError";
    if (caller != NULL &&
        !access_check_member(self, caller, named, method->class, method->access, method->name, method->descriptor))
        return false;
    if (method_is_static(method) != (kind == REF_INVOKE_STATIC))
        throw_about_method(self, changed,
                           kind == REF_INVOKE_STATIC ? "Expected static method "
                                                     : "Expected instance not static method ",
                           named, method->name, method->descriptor);
    else if (kind == (class_is_interface(named) ? REF_INVOKE_VIRTUAL : REF_INVOKE_INTERFACE))
        throw_new(self, changed,
                  class_is_interface(named) ? "Found interface %s, but class was expected"
                                            : "Found class %s, but interface was expected",
                  class_java_name(named));
    else if (kind == REF_INVOKE_SPECIAL && (method->access & ACC_ABSTRACT))
        throw_about_method(self, "java/lang/AbstractMethodError", "", named, method->name, method->descriptor);
    return self->exception == NULL;
}

/* A speculative lookup fails with null and no exception. Java itself checks access to a field. */
static Object *MethodHandleNatives_resolve(Thread *self, Object *member, Object *caller_mirror, int32_t mode,
                                           bool speculative) {
    if (target_of(member) != NULL)
        return member;
    KEEP(self, member);
    Class *caller = caller_mirror != NULL ? mirror_class(caller_mirror) : NULL;
    Class *named = mirror_class(field_get(member, &class_field).ref);
    SCOPED_HOLDER(names);
    Symbol name = string_to_symbol(&names, field_get(member, &name_field).ref);
    Symbol descriptor = descriptor_of(&names, field_get(member, &type_field).ref);
    MethodHandleKind kind = kind_of(member);
    if (class_is_array(named))
        named = known_class(&object_class);
    if (named->file != NULL && !class_link(self, named))
        return NULL;

    if (names_field(member)) {
        const Field *field = class_find_field(named, name, descriptor);
        if (field != NULL && field->info != NULL)
            set_field(self, member, field, kind == REF_PUT_FIELD || kind == REF_PUT_STATIC);
        else if (!speculative)
            resolution_throw_no_such_field(self, named, name, descriptor);
    } else {
        Method *method = find_method(named, name, descriptor);
        if (method != NULL && check_method(self, caller, named, method, kind))
            member_name_set_method(self, member, method, named, kind == REF_INVOKE_SPECIAL);
        else if (method == NULL && !speculative)
            throw_about_method(self, "java/lang/NoSuchMethodError", "", named, name, descriptor);
    }
    if (speculative)
        exception_take(self);
    return target_of(member) != NULL ? member : NULL;
}

static int64_t MethodHandleNatives_fieldOffset(Thread *self, Object *member) {
    return field_unsafe_offset(target_of(member));
}

static Object *MethodHandleNatives_staticFieldBase(Thread *self, Object *member) {
    return field_get(member, &class_field).ref;
}

/* For the library's assertions: {an index that is negative for a method that needs no selection, the target}. */
static Array *MethodHandleNatives_getMemberVMInfo(Thread *self, Object *member) {
    bool direct = kind_of(member) >= REF_INVOKE_STATIC && kind_of(member) != REF_INVOKE_INTERFACE;
    KEEP(self, member);
    Array *info = array_new_of(self, known_class(&object_class), 2);
    KEEP(self, info);
    bool filled = fill_element(self, &info, 1, names_field(member) ? field_get(member, &class_field).ref : member) &&
                  fill_element(self, &info, 0, box_new(self, 'J', slot_long(direct ? -1 : 0)));
    return filled ? info : NULL;
}

/* Every call reads the target afresh, so there is nothing to invalidate. */
static void MethodHandleNatives_setCallSiteTarget(Thread *self, Object *site, Object *handle) {
    static KnownField target = {.class = "java/lang/invoke/CallSite", .name = "target"};
    value_store_volatile(object_at(site, known_field(&target)->offset), 'L', slot_ref(handle));
}

NATIVES(MethodHandleNatives_natives, "java/lang/invoke/MethodHandleNatives", {"registerNatives", NULL, NULL},
        {"getNamedCon", NULL, NULL}, {"clearCallSiteContext", NULL, NULL}, {"init", NULL, MethodHandleNatives_init},
        {"expand", NULL, MethodHandleNatives_expand}, {"resolve", NULL, MethodHandleNatives_resolve},
        {"objectFieldOffset", NULL, MethodHandleNatives_fieldOffset},
        {"staticFieldOffset", NULL, MethodHandleNatives_fieldOffset},
        {"staticFieldBase", NULL, MethodHandleNatives_staticFieldBase},
        {"getMemberVMInfo", NULL, MethodHandleNatives_getMemberVMInfo},
        {"setCallSiteTargetNormal", NULL, MethodHandleNatives_setCallSiteTarget},
        {"setCallSiteTargetVolatile", NULL, MethodHandleNatives_setCallSiteTarget});
