/* Lambdas and method references: what LambdaMetafactory does. For `x -> x + captured` the class is, in effect:
 *
 *     final class Main$$Lambda implements Function {
 *         private final int arg$1;
 *         public Object apply(Object x) { return Main.lambda$main$0(arg$1, (Integer) x); }
 *         private static Function get$Lambda(int captured) { allocate; arg$1 = captured; return it; }
 *     }
 *
 * The site calls get$Lambda. If nothing is captured, it yields one shared instance instead. */
#include "runtime-lib/invoke/conversions.h"
#include "runtime-lib/invoke/shortcuts.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/resolve.h"
#include "vm/heap/heap.h"
#include <stdio.h>
#include <string.h>

/* The positions of the static arguments, and altMetafactory's flags. */
enum { ERASED_TYPE, IMPLEMENTATION, DYNAMIC_TYPE, FLAGS };
enum { FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2, FLAG_BRIDGES = 4 };

enum { MOST_EXTRAS = 16, SERIALIZER_STACK = 16, NAME_SIZE = 32 };

typedef struct {
    const CallSite *site;
    bool serializable;
    int interface_count, method_count;
    Class *interfaces[MOST_EXTRAS + 2];  /* The functional interface, the markers, and perhaps Serializable. */
    Symbol descriptors[MOST_EXTRAS + 1]; /* Of the interface's method, then of its bridges. */
    Signature factory;                   /* From the captured values to the functional interface. */
    Symbol dynamic_descriptor;
    Signature dynamic; /* The interface's method, before erasure. */

    MethodHandleKind kind;
    MemberConstant member;
    Class *owner;     /* The class that `member` names. */
    Signature target; /* As a method handle's type: a receiver is a parameter, and a constructor has a result. */
} Lambda;

static KnownClass serializable_class = {.name = "java/io/Serializable"};

/* Reading the site. Each function returns false to decline, or after throwing. */

static Bytecode call_bytecode(const Lambda *lambda) {
    if (lambda->kind == REF_INVOKE_STATIC)
        return BC_INVOKESTATIC;
    if (lambda->kind == REF_NEW_INVOKE_SPECIAL)
        return BC_INVOKESPECIAL;
    return class_is_interface(lambda->owner) ? BC_INVOKEINTERFACE : BC_INVOKEVIRTUAL;
}

/* Whether a nestmate can make the call that the handle stands for. javac puts a super call, or a call of a protected
 * method of another package, inside a private method, which it can. */
static bool nestmate_can_call(const Lambda *lambda, const Method *method) {
    const Class *caller = lambda->site->caller;
    if (lambda->kind == REF_INVOKE_SPECIAL)
        return method->class == caller && (method->access & ACC_PRIVATE);
    return !method_is_signature_polymorphic(method) &&
           (!(method->access & ACC_PROTECTED) || class_same_package(caller, method->class));
}

static bool read_target(Thread *self, Lambda *lambda, uint16_t index) {
    Class *caller = lambda->site->caller;
    MethodHandleConstant handle = constant_method_handle(caller->file, index);
    lambda->kind = handle.kind;
    lambda->member = constant_member(caller->file, handle.member_index);
    if (handle.kind < REF_INVOKE_VIRTUAL)
        return false;
    lambda->owner = resolve_class(self, caller, lambda->member.owner_index);
    if (lambda->owner == NULL || class_is_array(lambda->owner))
        return false;
    /* Any of the caller's methods will do as the user: only a write to a field depends on which. */
    const Method *method = resolve_method(self, &caller->methods[0], handle.member_index, call_bytecode(lambda));
    if (method == NULL || !nestmate_can_call(lambda, method) ||
        (lambda->serializable && method->class != lambda->owner))
        return false;

    Signature *target = &lambda->target;
    if (!signature_load(self, caller, lambda->member.descriptor, target))
        return false;
    if (handle.kind == REF_NEW_INVOKE_SPECIAL) {
        target->result = lambda->owner;
    } else if (handle.kind != REF_INVOKE_STATIC) {
        memmove(target->parameters + 1, target->parameters, target->count++ * sizeof(Class *));
        target->parameters[0] = lambda->owner;
    }
    return true;
}

static bool read_site(Thread *self, Lambda *lambda) {
    const CallSite *site = lambda->site;
    uint16_t erased = site_argument(site, ERASED_TYPE, CONSTANT_METHOD_TYPE);
    uint16_t handle = site_argument(site, IMPLEMENTATION, CONSTANT_METHOD_HANDLE);
    uint16_t dynamic = site_argument(site, DYNAMIC_TYPE, CONSTANT_METHOD_TYPE);
    if (erased == 0 || handle == 0 || dynamic == 0 || site->caller->hidden || site->name[0] == '<')
        return false;
    lambda->descriptors[lambda->method_count++] = constant_method_type(site->caller->file, erased);
    lambda->dynamic_descriptor = constant_method_type(site->caller->file, dynamic);
    if (!signature_load(self, site->caller, site->descriptor, &lambda->factory))
        return false;
    lambda->interfaces[lambda->interface_count++] = lambda->factory.result;
    return read_target(self, lambda, handle) &&
           signature_load(self, site->caller, lambda->dynamic_descriptor, &lambda->dynamic);
}

/* A small natural number, or -1. */
static int32_t read_number(const CallSite *site, unsigned position) {
    uint16_t index = site_argument(site, position, CONSTANT_INTEGER);
    int32_t number = index != 0 ? constant_integer(site->caller->file, index) : -1;
    return number >= 0 && number <= MOST_EXTRAS ? number : -1;
}

static void add_interface(Lambda *lambda, Class *interface) {
    for (int i = 0; i < lambda->interface_count; i++)
        if (lambda->interfaces[i] == interface)
            return;
    lambda->interfaces[lambda->interface_count++] = interface;
}

/* altMetafactory's arguments after the flags: a count and the marker interfaces, then a count and the bridges. */
static bool read_extras(Thread *self, Lambda *lambda, int32_t flags) {
    const CallSite *site = lambda->site;
    unsigned position = FLAGS + 1;
    int32_t markers = flags & FLAG_MARKERS ? read_number(site, position++) : 0;
    for (int32_t i = 0; i < markers; i++) {
        uint16_t index = site_argument(site, position++, CONSTANT_CLASS);
        Class *marker = index != 0 ? resolve_class(self, site->caller, index) : NULL;
        if (marker == NULL)
            return false;
        add_interface(lambda, marker);
    }
    int32_t bridges = flags & FLAG_BRIDGES ? read_number(site, position++) : 0;
    for (int32_t i = 0; i < bridges; i++) {
        uint16_t index = site_argument(site, position++, CONSTANT_METHOD_TYPE);
        if (index == 0)
            return false;
        Symbol bridge = constant_method_type(site->caller->file, index);
        for (int j = 0; j < lambda->method_count; j++)
            if (lambda->descriptors[j] == bridge)
                return false;
        lambda->descriptors[lambda->method_count++] = bridge;
    }
    return markers >= 0 && bridges >= 0 && position == site->arguments.count;
}

/* Checking, by the rules in LambdaMetafactory's documentation. */

static bool check_interfaces(Lambda *lambda) {
    bool inherits_serializable = false;
    for (int i = 0; i < lambda->interface_count; i++) {
        if (!class_is_interface(lambda->interfaces[i]))
            return false;
        inherits_serializable |= class_is_subtype(lambda->interfaces[i], known_class(&serializable_class));
    }
    if (lambda->serializable && !inherits_serializable)
        add_interface(lambda, known_class(&serializable_class));
    return lambda->serializable || !inherits_serializable;
}

static bool check_target(const Lambda *lambda) {
    const Signature *factory = &lambda->factory, *dynamic = &lambda->dynamic, *target = &lambda->target;
    if (factory->count + dynamic->count != target->count)
        return false;
    bool has_receiver = lambda->kind != REF_INVOKE_STATIC && lambda->kind != REF_NEW_INVOKE_SPECIAL;
    for (int i = 0; i < target->count; i++) {
        bool captured = i < factory->count;
        const Class *from = captured ? factory->parameters[i] : dynamic->parameters[i - factory->count];
        const Class *to = target->parameters[i];
        if (i == 0 && has_receiver ? !conversion_is_trivial(from, to)
            : captured             ? from != to
                                   : !conversion_exists(from, to, false))
            return false;
    }
    return dynamic->result->kind == 'V' ||
           (target->result->kind != 'V' && conversion_exists(target->result, dynamic->result, true));
}

static bool check_methods(Thread *self, const Lambda *lambda) {
    const Signature *dynamic = &lambda->dynamic;
    for (int i = 0; i < lambda->method_count; i++) {
        Signature erased;
        if (!signature_load(self, lambda->site->caller, lambda->descriptors[i], &erased) ||
            erased.count != dynamic->count || !conversion_is_trivial(dynamic->result, erased.result))
            return false;
        for (int j = 0; j < erased.count; j++)
            if (!conversion_is_trivial(dynamic->parameters[j], erased.parameters[j]))
                return false;
    }
    return true;
}

/* Writing the class. */

typedef struct {
    ClassWriter writer;
    uint16_t fields[DESCRIPTOR_MAX_PARAMETER_SLOTS]; /* A Fieldref for each captured value. */
} LambdaWriter;

static void write_fields_and_factory(LambdaWriter *out, const CallSite *site) {
    ClassWriter *writer = &out->writer;
    writer_op_u2(writer, BC_NEW, writer->this_class);
    unsigned count = 0, slot = 0;
    for (const char *type = site->descriptor + 1; *type != ')'; type = descriptor_skip(type), count++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "arg$%u", count + 1);
        Symbol descriptor = symbol_hold(&writer->symbols, type, (size_t)(descriptor_skip(type) - type));
        writer_field(writer, ACC_PRIVATE | ACC_FINAL, name, descriptor);
        out->fields[count] = generated_member(writer, CONSTANT_FIELDREF, name, descriptor);
        writer_op(writer, BC_DUP);
        writer_load(writer, type, (uint8_t)slot);
        writer_op_u2(writer, BC_PUTFIELD, out->fields[count]);
        slot += descriptor_slots(type);
    }
    writer_op(writer, BC_ARETURN);
    writer_method(writer, ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, "get$Lambda", site->descriptor, 4, (uint16_t)slot);
}

static void write_captured(LambdaWriter *out, int position) {
    writer_op(&out->writer, BC_ALOAD_0);
    writer_op_u2(&out->writer, BC_GETFIELD, out->fields[position]);
}

static void write_call(ClassWriter *writer, const Lambda *lambda) {
    MemberConstant member = lambda->member;
    if (lambda->kind == REF_INVOKE_STATIC && class_is_interface(lambda->owner))
        writer_op_u2(writer, BC_INVOKESTATIC,
                     writer_member(writer, CONSTANT_INTERFACE_METHODREF, member.owner, member.name, member.descriptor));
    else
        writer_op_member(writer, call_bytecode(lambda), member.owner, member.name, member.descriptor);
}

static void write_forwarder(Thread *self, LambdaWriter *out, const Lambda *lambda, Symbol descriptor, uint16_t access) {
    ClassWriter *writer = &out->writer;
    Signature erased;
    signature_load(self, lambda->site->caller, descriptor, &erased); /* Cannot fail: check_methods has loaded it. */
    if (lambda->kind == REF_NEW_INVOKE_SPECIAL) {
        writer_op_u2(writer, BC_NEW, writer_class(writer, lambda->member.owner));
        writer_op(writer, BC_DUP);
    }
    for (int i = 0; i < lambda->factory.count; i++)
        write_captured(out, i);
    unsigned slot = 1;
    for (int i = 0; i < erased.count; i++) {
        const Class *type = erased.parameters[i], *dynamic = lambda->dynamic.parameters[i];
        writer_load(writer, &type->kind, (uint8_t)slot);
        slot += descriptor_slots(&type->kind);
        conversion_write(writer, type, dynamic);
        conversion_write(writer, dynamic, lambda->target.parameters[lambda->factory.count + i]);
    }
    write_call(writer, lambda);
    if (erased.result->kind != 'V')
        conversion_write(writer, lambda->target.result, erased.result);
    writer_return(writer, &erased.result->kind);
    writer_method(writer, access, lambda->site->name, descriptor, (uint16_t)(2 * lambda->target.count + 4),
                  (uint16_t)slot);
}

static void write_text(ClassWriter *writer, const char *text) {
    writer_op_u2(writer, BC_LDC_W, writer_string(writer, text));
}

/* writeReplace, which describes the lambda to the caller's $deserializeLambda$. */
static void write_serializer(LambdaWriter *out, const Lambda *lambda) {
    static const char serialized[] = "java/lang/invoke/SerializedLambda";
    ClassWriter *writer = &out->writer;
    writer_op_u2(writer, BC_NEW, writer_class(writer, serialized));
    writer_op(writer, BC_DUP);
    writer_op_u2(writer, BC_LDC_W, writer_class(writer, lambda->site->caller->name));
    write_text(writer, lambda->factory.result->name);
    write_text(writer, lambda->site->name);
    write_text(writer, lambda->descriptors[0]);
    writer_op_u2(writer, BC_SIPUSH, lambda->kind);
    write_text(writer, lambda->member.owner);
    write_text(writer, lambda->member.name);
    write_text(writer, lambda->member.descriptor);
    write_text(writer, lambda->dynamic_descriptor);
    writer_op_u2(writer, BC_SIPUSH, (uint16_t)lambda->factory.count);
    writer_op_u2(writer, BC_ANEWARRAY, writer_class(writer, "java/lang/Object"));
    for (int i = 0; i < lambda->factory.count; i++) {
        writer_op(writer, BC_DUP);
        writer_op_u2(writer, BC_SIPUSH, (uint16_t)i);
        write_captured(out, i);
        conversion_write_box(writer, lambda->factory.parameters[i]->kind);
        writer_op(writer, BC_AASTORE);
    }
    writer_op_member(writer, BC_INVOKESPECIAL, serialized, "<init>",
                     "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;"
                     "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V");
    writer_op(writer, BC_ARETURN);
    writer_method(writer, ACC_PRIVATE | ACC_FINAL, "writeReplace", "()Ljava/lang/Object;", SERIALIZER_STACK, 1);
}

static CallTarget generate(Thread *self, Lambda *lambda) {
    static atomic_uint generated;
    if (!check_interfaces(lambda) || !check_target(lambda) || !check_methods(self, lambda))
        return (CallTarget){0};
    char suffix[NAME_SIZE] = "$$Lambda";
    if (jdk.numbers_lambdas)
        snprintf(suffix, sizeof suffix, "$$Lambda$%u", atomic_fetch_add(&generated, 1) + 1);
    LambdaWriter out;
    generated_begin(&out.writer, lambda->site, suffix);
    for (int i = 0; i < lambda->interface_count; i++)
        writer_interface(&out.writer, lambda->interfaces[i]->name);
    bool captures = lambda->factory.count > 0;
    if (captures)
        write_fields_and_factory(&out, lambda->site);
    for (int i = 0; i < lambda->method_count; i++)
        write_forwarder(self, &out, lambda, lambda->descriptors[i], i == 0 ? ACC_PUBLIC : ACC_PUBLIC | ACC_BRIDGE);
    if (lambda->serializable)
        write_serializer(&out, lambda);

    Class *class = generated_define(self, &out.writer, lambda->site, true);
    if (class == NULL)
        return (CallTarget){0};
    return captures ? (CallTarget){.method = &class->methods[0]} : (CallTarget){.appendix = object_new(self, class)};
}

CallTarget lambda_link(Thread *self, const CallSite *site) {
    Lambda lambda = {.site = site};
    return site->arguments.count == FLAGS && read_site(self, &lambda) ? generate(self, &lambda) : (CallTarget){0};
}

CallTarget lambda_link_alternate(Thread *self, const CallSite *site) {
    int32_t flags = read_number(site, FLAGS);
    Lambda lambda = {.site = site, .serializable = flags & FLAG_SERIALIZABLE};
    bool usual = flags >= 0 && read_site(self, &lambda) && read_extras(self, &lambda, flags);
    return usual ? generate(self, &lambda) : (CallTarget){0};
}
