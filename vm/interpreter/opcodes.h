/* vm/interpreter/opcodes.h: the handlers that the translator and the linker put in instructions. Those that come in
 * families are reached through tables, each defined beside its handlers. A form that an operation lacks is NULL. */
#pragma once

#include "classfile/bytecode.h"
#include "vm/interpreter/instruction.h"

/* arithmetic.c and conversions.c, by bytecode. */
extern const Forms arithmetic_forms[BC_LXOR + 1], conversion_forms[BC_DCMPG + 1];

/* branches.c. The order of conditions is that of the bytecodes, in which each is next to its opposite. */
typedef enum { IF_EQUAL, IF_NOT_EQUAL, IF_LESS, IF_NOT_LESS, IF_GREATER, IF_NOT_GREATER, COMPARISON_COUNT } Comparison;

extern const Forms int_branch_forms[COMPARISON_COUNT], long_branch_forms[COMPARISON_COUNT];
extern const Forms reference_branch_forms[COMPARISON_COUNT];
/* NaN is unordered, so these have two more conditions: IF_GREATER and IF_NOT_GREATER swap their operands instead. */
enum { IF_AT_MOST = IF_GREATER, IF_NOT_AT_MOST = IF_NOT_GREATER };
extern const Forms float_branch_forms[COMPARISON_COUNT], double_branch_forms[COMPARISON_COUNT];
enum { SMALL_SWITCH = 6 };
HandlerFunction op_goto, op_jsr, op_ret, op_tableswitch, op_lookupswitch;

/* moves.c */
extern const Handler shuffle_handlers[BC_SWAP + 1];
HandlerFunction op_nop, op_move, op_constant, op_clear_slots;

/* arrays.c */
extern const Forms array_forms[BC_SASTORE + 1], arraylength_forms;
HandlerFunction op_newarray, op_fill_array, op_multianewarray;

/* fields.c */
HandlerFunction op_load_cell;

/* objects.c */
typedef enum { TEST_CLASS, TEST_INTERFACE, TEST_ANY, TYPE_TEST_COUNT } TypeTest;

extern const Forms checkcast_forms[TYPE_TEST_COUNT], instanceof_forms[TYPE_TEST_COUNT];
HandlerFunction op_new, op_new_slow, op_athrow, op_null_check;

/* monitors.c */
HandlerFunction op_monitorenter, op_monitorexit, op_lock_method;

/* invoke.c. Calls come in four sizes, so that most copy their arguments without a loop. */
typedef enum { ARITY_ONE, ARITY_TWO, ARITY_THREE, ARITY_MANY, ARITY_COUNT } Arity;

enum { KNOWN_RECEIVERS = 4 };

/* The first classes that a virtual or interface call has met. Each code is written before its id, and never again. */
typedef struct {
    _Atomic uint32_t class_ids[KNOWN_RECEIVERS];
    Code *codes[KNOWN_RECEIVERS];
    Method *declared;
    const Class *subinterface; /* One that the site names and that only inherits the method: it needs its own test. */
} VirtualCall;

extern const Handler static_calls[ARITY_COUNT], special_calls[ARITY_COUNT];
extern const Handler cached_calls[ARITY_COUNT], virtual_calls[ARITY_COUNT];
extern const Forms return_forms, boolean_return_forms, double_return_forms;
HandlerFunction op_return_void, op_native, op_check_stack, op_invoke_leaf, op_invoke_instance_leaf;
HandlerFunction op_cached_get_byte, op_cached_get_int, op_cached_get_long, op_cached_constant;

/* method_handles.c */
typedef struct {
    Code *code;
    Object **appendix;
    bool has_receiver;
} AppendedCall;

HandlerFunction op_invoke_appended, op_invoke_basic, op_link_to_method, op_link_to_selected;

/* link.c and link_call.c, which lie outside handlers/. */
HandlerFunction op_link, op_invoke_once, op_cache_missed, op_select;

static inline Arity arity_of(int argument_count) {
    return argument_count <= 1                 ? ARITY_ONE
           : argument_count <= NAMED_ARGUMENTS ? (Arity)(argument_count - 1)
                                               : ARITY_MANY;
}

/* An operand that is in `last` is in its slot too, so a handler for slots can always stand in. */
static inline Handler forms_choose(const Handler *forms, Form form) {
    return forms[form] != NULL ? forms[form] : forms[form == FORM_LEFT_LAST_CONSTANT ? FORM_CONSTANT : FORM_SLOTS];
}
