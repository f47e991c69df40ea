/* vm/interpreter/handlers/fields.c: fields, once linked. A static field's address is the operand. An instance field of
 * a common type, near enough to the start of its object for the access itself to trap, has its offset in `third`. The
 * general handlers find the offset in `number` and the kind in `third`. */
#include "vm/interpreter/handler.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

INLINE void getfield(PARAMETERS, char kind, Slot object) {
    uint64_t bits;
    if (traps_reading(object.ref, ip->third, kind_size(kind), &bits))
        return op_trapped(STATE);
    return put_long(STATE, kind == 'B' ? (int8_t)bits : (int64_t)bits);
}

INLINE void getfield_double(PARAMETERS, Slot object) {
    if (traps_reading_double(object.ref, ip->third, &real))
        return op_trapped(STATE);
    return put_double(STATE, real);
}

HANDLER(op_getfield_byte) { return getfield(STATE, 'B', LEFT); }
HANDLER(op_getfield_byte_last) { return getfield(STATE, 'B', last); }
HANDLER(op_getfield_char) { return getfield(STATE, 'C', LEFT); }
HANDLER(op_getfield_int) { return getfield(STATE, 'I', LEFT); }
HANDLER(op_getfield_int_last) { return getfield(STATE, 'I', last); }
HANDLER(op_getfield_long) { return getfield(STATE, 'J', LEFT); }
HANDLER(op_getfield_long_last) { return getfield(STATE, 'J', last); }
HANDLER(op_getfield_double) { return getfield_double(STATE, LEFT); }
HANDLER(op_getfield_double_last) { return getfield_double(STATE, last); }

INLINE void getfield_volatile(PARAMETERS, char kind) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return put_any(STATE, value_load_volatile(object_at(LEFT.ref, (uint32_t)ip->number), kind));
}

HANDLER(op_getfield_volatile_int) { return getfield_volatile(STATE, 'I'); }
HANDLER(op_getfield_volatile_long) { return getfield_volatile(STATE, 'J'); }
HANDLER(op_getfield) { return getfield_volatile(STATE, (char)ip->third); }

INLINE void putfield(PARAMETERS, char kind, Slot value) {
    if (traps_writing(LEFT.ref, ip->third, kind_size(kind), kind == 'Z' ? value.i & 1 : value.j))
        return op_trapped(STATE);
    return next(STATE);
}

HANDLER(op_putfield_boolean) { return putfield(STATE, 'Z', RIGHT); }
HANDLER(op_putfield_boolean_constant) { return putfield(STATE, 'Z', CONSTANT); }
HANDLER(op_putfield_int) { return putfield(STATE, 'I', RIGHT); }
HANDLER(op_putfield_int_right_last) { return putfield(STATE, 'I', last); }
HANDLER(op_putfield_int_constant) { return putfield(STATE, 'I', CONSTANT); }
HANDLER(op_putfield_long) { return putfield(STATE, 'J', RIGHT); }
HANDLER(op_putfield_long_right_last) { return putfield(STATE, 'J', last); }
HANDLER(op_putfield_long_constant) { return putfield(STATE, 'J', CONSTANT); }

INLINE void putfield_any(PARAMETERS, bool is_volatile, Slot value) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    void *address = object_at(LEFT.ref, (uint32_t)ip->number);
    if (is_volatile)
        value_store_volatile(address, (char)ip->third, value);
    else
        value_store(address, (char)ip->third, value);
    return next(STATE);
}

HANDLER(op_putfield) { return putfield_any(STATE, false, RIGHT); }
HANDLER(op_putfield_constant) { return putfield_any(STATE, false, CONSTANT); }
HANDLER(op_putfield_volatile) { return putfield_any(STATE, true, RIGHT); }
HANDLER(op_putfield_volatile_constant) { return putfield_any(STATE, true, CONSTANT); }

HANDLER(op_getstatic_byte) { return put(STATE, value_load(ip->operand.address, 'B')); }
HANDLER(op_getstatic_int) { return put(STATE, value_load(ip->operand.address, 'I')); }
HANDLER(op_getstatic) { return put_any(STATE, value_load_volatile(ip->operand.address, (char)ip->third)); }

/* Any 64 bits at a fixed address: a static field, or a resolved constant. */
SHARED_HANDLER(op_load_cell) { return put_any(STATE, value_load(ip->operand.address, 'J')); }

INLINE void putstatic(PARAMETERS, char kind) {
    value_store(ip->operand.address, kind, LEFT);
    return next(STATE);
}

HANDLER(op_putstatic_int) { return putstatic(STATE, 'I'); }
HANDLER(op_putstatic_long) { return putstatic(STATE, 'J'); }
HANDLER(op_putstatic) { return putstatic(STATE, (char)ip->third); }

HANDLER(op_putstatic_volatile) {
    value_store_volatile(ip->operand.address, (char)ip->third, LEFT);
    return next(STATE);
}

typedef struct {
    Bytecode bytecode;
    bool is_volatile;
    const char *kinds;
    Forms forms;
} FieldAccess;

/* The first row that fits is taken. A volatile read costs so little that it serves the rare plain widths too. */
static const FieldAccess accesses[] = {
    {BC_GETFIELD, false, "JL", {op_getfield_long, op_getfield_long_last}},
    {BC_GETFIELD, false, "IF", {op_getfield_int, op_getfield_int_last}},
    {BC_GETFIELD, false, "ZB", {op_getfield_byte, op_getfield_byte_last}},
    {BC_GETFIELD, false, "D", {op_getfield_double, op_getfield_double_last}},
    {BC_GETFIELD, false, "C", {op_getfield_char}},
    {BC_GETFIELD, false, NULL, {op_getfield}},
    {BC_GETFIELD, true, "JLD", {op_getfield_volatile_long}},
    {BC_GETFIELD, true, "IF", {op_getfield_volatile_int}},
    {BC_GETFIELD, true, NULL, {op_getfield}},
    {BC_PUTFIELD, false, "JLD", {op_putfield_long, NULL, op_putfield_long_right_last, op_putfield_long_constant}},
    {BC_PUTFIELD, false, "IF", {op_putfield_int, NULL, op_putfield_int_right_last, op_putfield_int_constant}},
    {BC_PUTFIELD, false, "Z", {op_putfield_boolean, NULL, NULL, op_putfield_boolean_constant}},
    {BC_PUTFIELD, false, NULL, {op_putfield, NULL, NULL, op_putfield_constant}},
    {BC_PUTFIELD, true, NULL, {op_putfield_volatile, NULL, NULL, op_putfield_volatile_constant}},
    {BC_GETSTATIC, false, "JLD", {op_load_cell}},
    {BC_GETSTATIC, false, "IF", {op_getstatic_int}},
    {BC_GETSTATIC, false, "ZB", {op_getstatic_byte}},
    {BC_GETSTATIC, false, NULL, {op_getstatic}},
    {BC_GETSTATIC, true, NULL, {op_getstatic}},
    {BC_PUTSTATIC, false, "JLD", {op_putstatic_long}},
    {BC_PUTSTATIC, false, "IF", {op_putstatic_int}},
    {BC_PUTSTATIC, false, NULL, {op_putstatic}},
    {BC_PUTSTATIC, true, NULL, {op_putstatic_volatile}},
};

Linkage link_field(const Field *field, Bytecode bytecode, Form form) {
    bool is_static = field->access & ACC_STATIC, is_volatile = field->access & ACC_VOLATILE;
    bool is_far = !is_static && field->offset >= TRAP_REACH;
    const FieldAccess *access = accesses;
    while (access->bytecode != bytecode || access->is_volatile != is_volatile ||
           (access->kinds != NULL && (is_far || strchr(access->kinds, field->kind) == NULL)))
        access++;
    Linkage link = {.handler = forms_choose(access->forms, form),
                    .third = (uint16_t)(access->kinds != NULL ? field->offset : (uint32_t)field->kind),
                    .number = (int32_t)field->offset};
    if (is_static) {
        link.operand = slot_ref(field_static_address(field));
        link.needs = field->class;
    }
    return link;
}
