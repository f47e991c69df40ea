/* Each resolvable constant has a word in class->resolved: zero, or a Class, Field, Method or Slot, or else a root that
 * holds a LinkageError, marked by its lowest bit. A trusted class is spared the access checks. */
#include "vm/classes/resolve.h"

#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"
#include "vm/exceptions.h"
#include "vm/java_string.h"
#include "vm/library.h"

#include <string.h>

enum { FAILED = 1 };

static const char incompatible_change[] = "java/lang/IncompatibleClassChangeError";

typedef void *(*Resolver)(Thread *self, Class *caller, uint16_t index);

static _Atomic uintptr_t *outcomes_of(Class *class) {
    _Atomic uintptr_t *outcomes = atomic_load_explicit(&class->resolved, memory_order_acquire);
    if (outcomes != NULL)
        return outcomes;
    _Atomic uintptr_t *made = arena_allocate(&class->home->arena, class->file->resolvable_count * sizeof *made);
    return atomic_compare_exchange_strong(&class->resolved, &outcomes, made) ? made : outcomes;
}

static void *resolve_once(Thread *self, Class *caller, uint16_t index, Resolver resolver) {
    _Atomic uintptr_t *place = &outcomes_of(caller)[constant_ordinal(caller->file, index)];
    uintptr_t first = atomic_load_explicit(place, memory_order_acquire);
    if (first == 0) {
        void *result = resolver(self, caller, index);
        if (result == NULL && !exception_is(self->exception, "java/lang/LinkageError"))
            return NULL;
        uintptr_t outcome =
            result != NULL ? (uintptr_t)result : (uintptr_t)loader_new_root(caller->home, self->exception) | FAILED;
        if (atomic_compare_exchange_strong(place, &first, outcome))
            return result;
        exception_take(self);
    }
    if (!(first & FAILED))
        return (void *)first;
    throw_copy(self, *(Object **)(first - FAILED));
    return NULL;
}

static void *find_class(Thread *self, Class *caller, uint16_t index) {
    Symbol name = constant_class_name(caller->file, index);
    if (name == caller->file->name) /* No loader can find a hidden class. */
        return caller;
    Class *class = loader_require(self, caller->loader, name);
    if (class == NULL || caller->trusted)
        return class;
    return library.check_package_access(self, caller, class) && access_check_class(self, caller, class) ? class : NULL;
}

Class *resolve_class(Thread *self, Class *caller, uint16_t index) {
    return resolve_once(self, caller, index, find_class);
}

static bool check_member(Thread *self, Class *caller, Class *named, Class *declaring, uint16_t access,
                         MemberConstant member) {
    if (!caller->trusted &&
        !access_check_member(self, caller, named, declaring, access, member.name, member.descriptor))
        return false;
    Symbol type = constraints_add(member.descriptor, caller->loader, declaring->loader);
    if (type == NULL)
        return true;
    Buffer text = {0};
    buffer_append_text(&text, "loader constraint violation: when resolving ");
    bool is_method = member.descriptor[0] == '(';
    if (is_method) {
        buffer_append_text(&text, class_is_interface(named) ? "interface method '" : "method '");
        descriptor_print_method(&text, member.owner, member.name, member.descriptor);
        buffer_append_char(&text, '\'');
    } else {
        buffer_printf(&text, "field \"%s\" of type ", member.name);
        descriptor_print_binary_name(&text, type);
        buffer_append_char(&text, ',');
    }
    const char *role = is_method ? "for the method's defining class," : "for the field's defining class,";
    throw_constraint_conflict(self, &text, (Party){"of the current class,", caller, ","}, (Party){role, declaring, ","},
                              type, is_method);
    return false;
}

static void *find_field(Thread *self, Class *caller, uint16_t index) {
    MemberConstant member = constant_member(caller->file, index);
    Class *named = resolve_class(self, caller, member.owner_index);
    if (named == NULL)
        return NULL;
    Field *field = class_find_field(named, member.name, member.descriptor);
    if (field != NULL)
        return check_member(self, caller, named, field->class, field->access, member) ? field : NULL;
    library.throw_no_such_field(self, named, member.name, member.descriptor);
    return NULL;
}

static bool check_final_write(Thread *self, const Method *user, const Class *named, const Field *field) {
    bool is_static = field->access & ACC_STATIC;
    const char *kind = is_static ? "static" : "non-static", *initializer = is_static ? "<clinit>" : "<init>";
    if (field->class != user->class)
        throw_new(
            self, "java/lang/IllegalAccessError",
            "Update to %s final field %s.%s attempted from a different class (%s) than the field's declaring class",
            kind, class_java_name(named), field->name, class_java_name(user->class));
    else if (user->class->file->major_version >= MAJOR_JAVA_9 && strcmp(user->name, initializer) != 0)
        throw_new(
            self, "java/lang/IllegalAccessError",
            "Update to %s final field %s.%s attempted from a different method (%s) than the initializer method %s ",
            kind, class_java_name(named), field->name, user->name, initializer);
    return self->exception == NULL;
}

Field *resolve_field(Thread *self, const Method *user, uint16_t index, Bytecode bytecode) {
    Field *field = resolve_once(self, user->class, index, find_field);
    if (field == NULL)
        return NULL;
    const Class *named = resolve_class(self, user->class, constant_member(user->class->file, index).owner_index);
    bool wants_static = bytecode == BC_GETSTATIC || bytecode == BC_PUTSTATIC;
    if (wants_static != ((field->access & ACC_STATIC) != 0)) {
        throw_new(self, incompatible_change, "Expected %s field %s.%s", wants_static ? "static" : "non-static",
                  class_java_name(named), field->name);
        return NULL;
    }
    bool writes_final = (bytecode == BC_PUTFIELD || bytecode == BC_PUTSTATIC) && (field->access & ACC_FINAL);
    return !writes_final || check_final_write(self, user, named, field) ? field : NULL;
}

/* The message is `before`, then the method in quotes. Returns NULL. */
static Method *throw_about(Thread *self, const char *error, const char *before, MemberConstant member) {
    Buffer text = {0};
    buffer_printf(&text, "%s'", before);
    descriptor_print_method(&text, member.owner, member.name, member.descriptor);
    buffer_append_char(&text, '\'');
    throw_buffer(self, error, &text);
    return NULL;
}

static void *find_method(Thread *self, Class *caller, uint16_t index) {
    MemberConstant member = constant_member(caller->file, index);
    Class *named = resolve_class(self, caller, member.owner_index);
    if (named == NULL)
        return NULL;
    bool is_interface = class_is_interface(named);
    if (is_interface != (constant_tag(caller->file, index) == CONSTANT_INTERFACE_METHODREF)) {
        throw_new(self, incompatible_change, "Found %s %s, but %s was expected", is_interface ? "interface" : "class",
                  class_java_name(named), is_interface ? "class" : "interface");
        return NULL;
    }
    Method *method = class_find_method(named, member.name, member.descriptor);
    if (method == NULL)
        return throw_about(self, "java/lang/NoSuchMethodError", "", member);
    if (method->name[0] == '<' && method->class != named) {
        Buffer text = {0};
        buffer_printf(&text, "%s: method '", class_java_name(named));
        descriptor_print_method(&text, NULL, member.name, member.descriptor);
        buffer_append_text(&text, "' not found");
        throw_buffer(self, "java/lang/NoSuchMethodError", &text);
        return NULL;
    }
    if (method_is_signature_polymorphic(method)) /* The site's types never reach the declared method's loader. */
        member.descriptor = method->descriptor;
    return check_member(self, caller, named, method->class, method->access, member) ? method : NULL;
}

/* What invokespecial runs (JVMS 6.5): `super.m()` starts its search at the direct superclass, whichever it names. */
static Method *select_special(Thread *self, Class *caller, uint16_t index, Method *method) {
    MemberConstant member = constant_member(caller->file, index);
    Class *start = resolve_class(self, caller, member.owner_index);
    if (!class_is_interface(start) && start != caller && class_is_subtype(caller, start))
        start = caller->super;
    if (!(method->access & ACC_PRIVATE) && start != method->class) {
        method = class_find_method(start, method->name, method->descriptor);
        if (class_is_interface(method->class) && method->class != start)
            return dispatch_select_default(self, start, method);
    }
    if (method_is_static(method))
        return throw_about(self, incompatible_change, "Expected instance not static method ", member);
    if (method->access & ACC_ABSTRACT)
        return throw_about(self, "java/lang/AbstractMethodError", "", member);
    return method;
}

Method *resolve_method(Thread *self, const Method *user, uint16_t index, Bytecode bytecode) {
    Class *caller = user->class;
    Method *method = resolve_once(self, caller, index, find_method);
    if (method == NULL)
        return NULL;
    if (method_is_static(method) != (bytecode == BC_INVOKESTATIC)) {
        const char *problem = bytecode == BC_INVOKESTATIC      ? "Expected static method "
                              : bytecode == BC_INVOKEINTERFACE ? "Expected instance not static method "
                                                               : "Expecting non-static method ";
        return throw_about(self, incompatible_change, problem, constant_member(caller->file, index));
    }
    return bytecode == BC_INVOKESPECIAL && method->name[0] != '<' ? select_special(self, caller, index, method)
                                                                  : method;
}

Slot resolve_literal(Thread *self, const ClassFile *file, uint16_t index) {
    ConstantTag tag = constant_tag(file, index);
    if (tag == CONSTANT_INTEGER || tag == CONSTANT_FLOAT)
        return slot_int(constant_integer(file, index));
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE)
        return slot_long(constant_long(file, index));
    Span text = constant_string_bytes(file, index);
    Object *string = string_new_utf8(self, text.data, text.length);
    return slot_ref(string != NULL ? string_intern(string) : NULL);
}

static void *find_constant(Thread *self, Class *caller, uint16_t index) {
    const ClassFile *file = caller->file;
    ConstantTag tag = constant_tag(file, index);
    bool is_literal = tag <= CONSTANT_STRING;
    if (!is_literal && !c_stack_check(self)) /* A dynamic constant may be its own argument. */
        return NULL;
    Slot value = is_literal ? resolve_literal(self, file, index) : library.resolve_constant(self, caller, index);
    bool is_reference = tag == CONSTANT_DYNAMIC ? descriptor_is_reference(constant_dynamic(file, index).descriptor)
                                                : tag >= CONSTANT_STRING;
    if (self->exception != NULL)
        return NULL;
    if (is_reference)
        return loader_new_root(caller->home, value.ref);
    return arena_copy(&caller->home->arena, &value, sizeof value);
}

const Slot *resolve_constant(Thread *self, Class *caller, uint16_t index) {
    if (constant_tag(caller->file, index) != CONSTANT_CLASS)
        return resolve_once(self, caller, index, find_constant);
    Class *class = resolve_class(self, caller, index);
    return class != NULL && class_mirror(self, class) != NULL ? (const Slot *)&class->mirror : NULL;
}
