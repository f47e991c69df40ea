#include "runtime-lib/invoke/conversions.h"

#include "classfile/descriptor.h"
#include "runtime-lib/reflect/members.h"
#include "vm/classes/loader.h"
#include <stdio.h>

enum { SHORT_TEXT = 32 };

bool conversion_is_trivial(const Class *from, const Class *to) {
    return from == to || (!class_is_primitive(from) && !class_is_primitive(to) && class_is_subtype(from, to));
}

static bool widens(char from, char to) { return value_widen(&(Slot){0}, from, to); }

bool conversion_exists(const Class *from, const Class *to, bool may_cast) {
    if (class_is_primitive(from) && class_is_primitive(to))
        return widens(from->kind, to->kind);
    if (class_is_primitive(from))
        return class_is_subtype(loader_load_boot(symbol_intern(box_class_name(from->kind))), to);
    if (class_is_primitive(to))
        return box_kind(from->name) != 0 ? widens(box_kind(from->name), to->kind) : may_cast;
    return may_cast || class_is_subtype(from, to);
}

static void write_widening(ClassWriter *writer, char from, char to) {
    if (from == to)
        return;
    if (to == 'J')
        writer_op(writer, BC_I2L);
    else if (to == 'F')
        writer_op(writer, from == 'J' ? BC_L2F : BC_I2F);
    else if (to == 'D')
        writer_op(writer, from == 'J' ? BC_L2D : from == 'F' ? BC_F2D : BC_I2D);
}

void conversion_write_box(ClassWriter *writer, char kind) {
    const char *box = box_class_name(kind);
    if (box == NULL)
        return;
    char descriptor[SHORT_TEXT];
    snprintf(descriptor, sizeof descriptor, "(%c)L%s;", kind, box);
    writer_op_member(writer, BC_INVOKESTATIC, box, "valueOf", descriptor);
}

static void write_unboxing(ClassWriter *writer, const Class *from, char to) {
    const char *box = from->name;
    char held = box_kind(box);
    if (held == 0) {
        held = to;
        box = to == 'Z' || to == 'C' ? box_class_name(to) : "java/lang/Number";
        writer_op_u2(writer, BC_CHECKCAST, writer_class(writer, box));
    }
    char name[SHORT_TEXT], descriptor[] = {'(', ')', held, '\0'};
    snprintf(name, sizeof name, "%sValue", descriptor_primitive_name(held));
    writer_op_member(writer, BC_INVOKEVIRTUAL, box, name, descriptor);
    write_widening(writer, held, to);
}

void conversion_write(ClassWriter *writer, const Class *from, const Class *to) {
    if (class_is_primitive(from) && class_is_primitive(to))
        write_widening(writer, from->kind, to->kind);
    else if (class_is_primitive(from))
        conversion_write_box(writer, from->kind);
    else if (class_is_primitive(to))
        write_unboxing(writer, from, to->kind);
    else if (!class_is_subtype(from, to))
        writer_op_u2(writer, BC_CHECKCAST, writer_class(writer, to->name));
}
