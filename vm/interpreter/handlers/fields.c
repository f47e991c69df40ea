/* vm/interpreter/fields.c: fields, once linked. An instance field's offset is in `number` and a static field's address
 * is the operand. Common widths have their own handlers; the general ones find the field's kind in `third`. */
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

INLINE void load_field(PARAMETERS, char kind, const void *address) {
    if (kind == 'D')
        return put_double(STATE, value_load_double(address));
    return put(STATE, value_load(address, kind));
}

INLINE void getfield(PARAMETERS, char kind, Slot object) {
    if (traps_on_null(object.ref))
        return op_trapped(STATE);
    return load_field(STATE, kind, object_at(object.ref, (uint32_t)ip->number));
}

HANDLER(op_getfield_byte) { return getfield(STATE, 'B', LEFT); }
HANDLER(op_getfield_byte_last) { return getfield(STATE, 'B', last); }
HANDLER(op_getfield_char) { return getfield(STATE, 'C', LEFT); }
HANDLER(op_getfield_int) { return getfield(STATE, 'I', LEFT); }
HANDLER(op_getfield_int_last) { return getfield(STATE, 'I', last); }
HANDLER(op_getfield_long) { return getfield(STATE, 'J', LEFT); }
HANDLER(op_getfield_long_last) { return getfield(STATE, 'J', last); }
HANDLER(op_getfield_double) { return getfield(STATE, 'D', LEFT); }
HANDLER(op_getfield_double_last) { return getfield(STATE, 'D', last); }

INLINE void getfield_volatile(PARAMETERS, char kind) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    return put_any(STATE, value_load_volatile(object_at(LEFT.ref, (uint32_t)ip->number), kind));
}

HANDLER(op_getfield_volatile_int) { return getfield_volatile(STATE, 'I'); }
HANDLER(op_getfield_volatile_long) { return getfield_volatile(STATE, 'J'); }
HANDLER(op_getfield) { return getfield_volatile(STATE, (char)ip->third); }

INLINE void putfield(PARAMETERS, char kind, Slot value) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    value_store(object_at(LEFT.ref, (uint32_t)ip->number), kind, value);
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
HANDLER(op_putfield) { return putfield(STATE, (char)ip->third, RIGHT); }
HANDLER(op_putfield_constant) { return putfield(STATE, (char)ip->third, CONSTANT); }

INLINE void putfield_volatile(PARAMETERS, Slot value) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    value_store_volatile(object_at(LEFT.ref, (uint32_t)ip->number), (char)ip->third, value);
    return next(STATE);
}

HANDLER(op_putfield_volatile) { return putfield_volatile(STATE, RIGHT); }
HANDLER(op_putfield_volatile_constant) { return putfield_volatile(STATE, CONSTANT); }

HANDLER(op_getstatic_byte) { return load_field(STATE, 'B', ip->operand.address); }
HANDLER(op_getstatic_int) { return load_field(STATE, 'I', ip->operand.address); }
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

const Handler *field_forms(Bytecode bytecode, char kind, bool is_volatile) {
    const FieldAccess *access = accesses;
    while (access->bytecode != bytecode || access->is_volatile != is_volatile ||
           (access->kinds != NULL && strchr(access->kinds, kind) == NULL))
        access++;
    return access->forms;
}
