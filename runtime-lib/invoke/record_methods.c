/* A record's toString, hashCode and equals: what java.lang.runtime.ObjectMethods does, as one static method. */
#include "classfile/descriptor.h"
#include "runtime-lib/invoke/shortcuts.h"
#include "runtime-lib/reflect/members.h"
#include <string.h>

/* The positions of the static arguments. */
enum { RECORD_CLASS, NAMES, FIRST_GETTER };

static unsigned component_count(const CallSite *site) { return site->arguments.count - FIRST_GETTER; }

/* The record's own instance field that a getter reads, or NULL if the argument is anything else. */
static const Field *component(const CallSite *site, unsigned position) {
    const ClassFile *file = site->caller->file;
    uint16_t index = site_argument(site, FIRST_GETTER + position, CONSTANT_METHOD_HANDLE);
    if (index == 0 || constant_method_handle(file, index).kind != REF_GET_FIELD)
        return NULL;
    MemberConstant member = constant_member(file, constant_method_handle(file, index).member_index);
    const Field *field = class_declared_field(site->caller, member.name, member.descriptor);
    return member.owner == site->caller->name && field != NULL && !(field->access & ACC_STATIC) ? field : NULL;
}

/* Whether the arguments are the calling class, its fields' names joined by semicolons, and a getter for each. */
static bool arguments_are_usual(const CallSite *site) {
    const ClassFile *file = site->caller->file;
    uint16_t names_index = site_argument(site, NAMES, CONSTANT_STRING);
    if (constant_class_name(file, site_argument(site, RECORD_CLASS, CONSTANT_CLASS)) != site->caller->name ||
        names_index == 0)
        return false;
    const char *names = constant_string(file, names_index);
    for (unsigned i = 0; i < component_count(site); i++) {
        const Field *field = component(site, i);
        if (field == NULL || (i > 0 && *names++ != ';') || strncmp(names, field->name, symbol_length(field->name)) != 0)
            return false;
        names += symbol_length(field->name);
    }
    return *names == '\0' && component_count(site) <= DESCRIPTOR_MAX_PARAMETER_SLOTS;
}

static void write_get(ClassWriter *writer, Bytecode load, const Field *field) {
    writer_op(writer, load);
    writer_op_member(writer, BC_GETFIELD, field->class->name, field->name, field->descriptor);
}

/* Calls a method that takes `count` values of a kind; 'L' stands for Object. */
static void write_call(ClassWriter *writer, Bytecode opcode, const char *owner, const char *name, char kind, int count,
                       const char *result) {
    Buffer descriptor = {0};
    buffer_append_char(&descriptor, '(');
    for (int i = 0; i < count; i++)
        buffer_printf(&descriptor, kind == 'L' ? "%cjava/lang/Object;" : "%c", kind);
    buffer_printf(&descriptor, ")%s", result);
    writer_op_member(writer, opcode, owner, name, descriptor.data);
    buffer_free(&descriptor);
}

static void write_append(ClassWriter *writer, char kind) {
    write_call(writer, BC_INVOKEVIRTUAL, "java/lang/StringBuilder", "append", kind == 'B' || kind == 'S' ? 'I' : kind,
               1, "Ljava/lang/StringBuilder;");
}

static void write_append_text(ClassWriter *writer, Buffer *text) {
    writer_op_u2(writer, BC_LDC_W, writer_string(writer, text->data));
    write_append(writer, 'L');
    buffer_truncate(text, 0);
}

static void write_to_string(ClassWriter *writer, const CallSite *site) {
    writer_op_u2(writer, BC_NEW, writer_class(writer, "java/lang/StringBuilder"));
    writer_op(writer, BC_DUP);
    writer_op_u2(writer, BC_LDC_W, writer_class(writer, site->caller->name));
    writer_op_member(writer, BC_INVOKEVIRTUAL, "java/lang/Class", "getSimpleName", "()Ljava/lang/String;");
    writer_op_member(writer, BC_INVOKESPECIAL, "java/lang/StringBuilder", "<init>", "(Ljava/lang/String;)V");
    Buffer text = {0};
    buffer_append_char(&text, '[');
    for (unsigned i = 0; i < component_count(site); i++) {
        const Field *field = component(site, i);
        buffer_printf(&text, i == 0 ? "%s=" : ", %s=", field->name);
        write_append_text(writer, &text);
        write_get(writer, BC_ALOAD_0, field);
        write_append(writer, field->kind);
    }
    buffer_append_char(&text, ']');
    write_append_text(writer, &text);
    buffer_free(&text);
    writer_op_member(writer, BC_INVOKEVIRTUAL, "java/lang/StringBuilder", "toString", "()Ljava/lang/String;");
    writer_op(writer, BC_ARETURN);
}

static void write_hash_code(ClassWriter *writer, const CallSite *site) {
    writer_op(writer, BC_ICONST_0);
    for (unsigned i = 0; i < component_count(site); i++) {
        const Field *field = component(site, i);
        writer_op_u1(writer, BC_BIPUSH, 31);
        writer_op(writer, BC_IMUL);
        write_get(writer, BC_ALOAD_0, field);
        const char *hasher = field->kind == 'L' ? "java/util/Objects" : box_class_name(field->kind);
        if (strchr("BCSI", field->kind) == NULL) /* Those are their own hash codes. */
            write_call(writer, BC_INVOKESTATIC, hasher, "hashCode", field->kind, 1, "I");
        writer_op(writer, BC_IADD);
    }
    writer_op(writer, BC_IRETURN);
}

static void write_return_unless(ClassWriter *writer, Bytecode condition, bool result) {
    enum { PAST_THE_RETURN = 5 };
    writer_op_u2(writer, condition, PAST_THE_RETURN);
    writer_op(writer, result ? BC_ICONST_1 : BC_ICONST_0);
    writer_op(writer, BC_IRETURN);
}

/* Like the library, it compares the last component first. */
static void write_equals(ClassWriter *writer, const CallSite *site) {
    writer_op(writer, BC_ALOAD_0);
    writer_op(writer, BC_ALOAD_1);
    write_return_unless(writer, BC_IF_ACMPNE, true);
    writer_op(writer, BC_ALOAD_1);
    writer_op_u2(writer, BC_INSTANCEOF, writer_class(writer, site->caller->name));
    write_return_unless(writer, BC_IFNE, false);
    for (unsigned i = component_count(site); i-- > 0;) {
        const Field *field = component(site, i);
        write_get(writer, BC_ALOAD_0, field);
        write_get(writer, BC_ALOAD_1, field);
        if (field->kind == 'L') {
            write_call(writer, BC_INVOKESTATIC, "java/util/Objects", "equals", 'L', 2, "Z");
            write_return_unless(writer, BC_IFNE, false);
        } else if (strchr("JFD", field->kind) != NULL) {
            write_call(writer, BC_INVOKESTATIC, box_class_name(field->kind), "compare", field->kind, 2, "I");
            write_return_unless(writer, BC_IFEQ, false);
        } else {
            write_return_unless(writer, BC_IF_ICMPEQ, false);
        }
    }
    writer_op(writer, BC_ICONST_1);
    writer_op(writer, BC_IRETURN);
}

typedef struct {
    const char *name;
    const char *descriptor_end; /* What follows the record's name. */
    void (*write)(ClassWriter *writer, const CallSite *site);
} RecordMethod;

static const RecordMethod record_methods[] = {
    {"toString", ";)Ljava/lang/String;", write_to_string},
    {"hashCode", ";)I", write_hash_code},
    {"equals", ";Ljava/lang/Object;)Z", write_equals},
};

static bool site_is_for(const CallSite *site, const RecordMethod *method) {
    size_t length = symbol_length(site->caller->name);
    return strcmp(site->name, method->name) == 0 && site->descriptor[1] == 'L' &&
           strncmp(site->descriptor + 2, site->caller->name, length) == 0 &&
           strcmp(site->descriptor + 2 + length, method->descriptor_end) == 0;
}

CallTarget record_methods_link(Thread *self, const CallSite *site) {
    for (size_t i = 0; i < sizeof record_methods / sizeof record_methods[0]; i++) {
        if (!site_is_for(site, &record_methods[i]) || !arguments_are_usual(site))
            continue;
        ClassWriter writer;
        generated_begin(&writer, site, "$$ObjectMethods");
        record_methods[i].write(&writer, site);
        writer_method(&writer, ACC_PRIVATE | ACC_STATIC, site->name, site->descriptor, 4, 2);
        Class *class = generated_define(self, &writer, site, true);
        return (CallTarget){.method = class != NULL ? &class->methods[0] : NULL};
    }
    return (CallTarget){0};
}
