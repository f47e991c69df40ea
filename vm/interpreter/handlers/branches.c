/* vm/interpreter/handlers/branches.c: jumps, switches, and comparisons fused with the branch that tests them. */
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

INLINE void branch(PARAMETERS, bool taken) {
    if (taken)
        return jump(STATE, ip->operand.target);
    return next(STATE);
}

SHARED_HANDLER(op_goto) { return jump(STATE, ip->operand.target); }

HANDLER(op_if_icmpeq) { return branch(STATE, LEFT.i == RIGHT.i); }
HANDLER(op_if_icmpeq_last) { return branch(STATE, last.i == RIGHT.i); }
HANDLER(op_if_icmpeq_constant) { return branch(STATE, LEFT.i == ip->immediate); }
HANDLER(op_if_icmpeq_last_constant) { return branch(STATE, last.i == ip->immediate); }

HANDLER(op_if_icmpne) { return branch(STATE, LEFT.i != RIGHT.i); }
HANDLER(op_if_icmpne_last) { return branch(STATE, last.i != RIGHT.i); }
HANDLER(op_if_icmpne_constant) { return branch(STATE, LEFT.i != ip->immediate); }
HANDLER(op_if_icmpne_last_constant) { return branch(STATE, last.i != ip->immediate); }

HANDLER(op_if_icmplt) { return branch(STATE, LEFT.i < RIGHT.i); }
HANDLER(op_if_icmplt_last) { return branch(STATE, last.i < RIGHT.i); }
HANDLER(op_if_icmplt_constant) { return branch(STATE, LEFT.i < ip->immediate); }
HANDLER(op_if_icmplt_last_constant) { return branch(STATE, last.i < ip->immediate); }

HANDLER(op_if_icmpge) { return branch(STATE, LEFT.i >= RIGHT.i); }
HANDLER(op_if_icmpge_last) { return branch(STATE, last.i >= RIGHT.i); }
HANDLER(op_if_icmpge_constant) { return branch(STATE, LEFT.i >= ip->immediate); }
HANDLER(op_if_icmpge_last_constant) { return branch(STATE, last.i >= ip->immediate); }

HANDLER(op_if_icmpgt) { return branch(STATE, LEFT.i > RIGHT.i); }
HANDLER(op_if_icmpgt_last) { return branch(STATE, last.i > RIGHT.i); }
HANDLER(op_if_icmpgt_constant) { return branch(STATE, LEFT.i > ip->immediate); }
HANDLER(op_if_icmpgt_last_constant) { return branch(STATE, last.i > ip->immediate); }

HANDLER(op_if_icmple) { return branch(STATE, LEFT.i <= RIGHT.i); }
HANDLER(op_if_icmple_last) { return branch(STATE, last.i <= RIGHT.i); }
HANDLER(op_if_icmple_constant) { return branch(STATE, LEFT.i <= ip->immediate); }
HANDLER(op_if_icmple_last_constant) { return branch(STATE, last.i <= ip->immediate); }

const Forms int_branch_forms[COMPARISON_COUNT] = {
    [IF_EQUAL] = {op_if_icmpeq, op_if_icmpeq_last, NULL, op_if_icmpeq_constant, op_if_icmpeq_last_constant},
    [IF_NOT_EQUAL] = {op_if_icmpne, op_if_icmpne_last, NULL, op_if_icmpne_constant, op_if_icmpne_last_constant},
    [IF_LESS] = {op_if_icmplt, op_if_icmplt_last, NULL, op_if_icmplt_constant, op_if_icmplt_last_constant},
    [IF_NOT_LESS] = {op_if_icmpge, op_if_icmpge_last, NULL, op_if_icmpge_constant, op_if_icmpge_last_constant},
    [IF_GREATER] = {op_if_icmpgt, op_if_icmpgt_last, NULL, op_if_icmpgt_constant, op_if_icmpgt_last_constant},
    [IF_NOT_GREATER] = {op_if_icmple, op_if_icmple_last, NULL, op_if_icmple_constant, op_if_icmple_last_constant},
};

HANDLER(op_if_lcmpeq) { return branch(STATE, LEFT.j == RIGHT.j); }
HANDLER(op_if_lcmpeq_last) { return branch(STATE, last.j == RIGHT.j); }
HANDLER(op_if_lcmpeq_constant) { return branch(STATE, LEFT.j == ip->immediate); }
HANDLER(op_if_lcmpeq_last_constant) { return branch(STATE, last.j == ip->immediate); }

HANDLER(op_if_lcmpne) { return branch(STATE, LEFT.j != RIGHT.j); }
HANDLER(op_if_lcmpne_last) { return branch(STATE, last.j != RIGHT.j); }
HANDLER(op_if_lcmpne_constant) { return branch(STATE, LEFT.j != ip->immediate); }
HANDLER(op_if_lcmpne_last_constant) { return branch(STATE, last.j != ip->immediate); }

HANDLER(op_if_lcmplt) { return branch(STATE, LEFT.j < RIGHT.j); }
HANDLER(op_if_lcmplt_last) { return branch(STATE, last.j < RIGHT.j); }
HANDLER(op_if_lcmplt_constant) { return branch(STATE, LEFT.j < ip->immediate); }
HANDLER(op_if_lcmplt_last_constant) { return branch(STATE, last.j < ip->immediate); }

HANDLER(op_if_lcmpge) { return branch(STATE, LEFT.j >= RIGHT.j); }
HANDLER(op_if_lcmpge_last) { return branch(STATE, last.j >= RIGHT.j); }
HANDLER(op_if_lcmpge_constant) { return branch(STATE, LEFT.j >= ip->immediate); }
HANDLER(op_if_lcmpge_last_constant) { return branch(STATE, last.j >= ip->immediate); }

HANDLER(op_if_lcmpgt) { return branch(STATE, LEFT.j > RIGHT.j); }
HANDLER(op_if_lcmpgt_last) { return branch(STATE, last.j > RIGHT.j); }
HANDLER(op_if_lcmpgt_constant) { return branch(STATE, LEFT.j > ip->immediate); }
HANDLER(op_if_lcmpgt_last_constant) { return branch(STATE, last.j > ip->immediate); }

HANDLER(op_if_lcmple) { return branch(STATE, LEFT.j <= RIGHT.j); }
HANDLER(op_if_lcmple_last) { return branch(STATE, last.j <= RIGHT.j); }
HANDLER(op_if_lcmple_constant) { return branch(STATE, LEFT.j <= ip->immediate); }
HANDLER(op_if_lcmple_last_constant) { return branch(STATE, last.j <= ip->immediate); }

const Forms long_branch_forms[COMPARISON_COUNT] = {
    [IF_EQUAL] = {op_if_lcmpeq, op_if_lcmpeq_last, NULL, op_if_lcmpeq_constant, op_if_lcmpeq_last_constant},
    [IF_NOT_EQUAL] = {op_if_lcmpne, op_if_lcmpne_last, NULL, op_if_lcmpne_constant, op_if_lcmpne_last_constant},
    [IF_LESS] = {op_if_lcmplt, op_if_lcmplt_last, NULL, op_if_lcmplt_constant, op_if_lcmplt_last_constant},
    [IF_NOT_LESS] = {op_if_lcmpge, op_if_lcmpge_last, NULL, op_if_lcmpge_constant, op_if_lcmpge_last_constant},
    [IF_GREATER] = {op_if_lcmpgt, op_if_lcmpgt_last, NULL, op_if_lcmpgt_constant, op_if_lcmpgt_last_constant},
    [IF_NOT_GREATER] = {op_if_lcmple, op_if_lcmple_last, NULL, op_if_lcmple_constant, op_if_lcmple_last_constant},
};

HANDLER(op_if_acmpeq) { return branch(STATE, LEFT.ref == RIGHT.ref); }
HANDLER(op_if_acmpeq_last) { return branch(STATE, last.ref == RIGHT.ref); }
HANDLER(op_ifnull) { return branch(STATE, LEFT.ref == NULL); }
HANDLER(op_ifnull_last) { return branch(STATE, last.ref == NULL); }

HANDLER(op_if_acmpne) { return branch(STATE, LEFT.ref != RIGHT.ref); }
HANDLER(op_if_acmpne_last) { return branch(STATE, last.ref != RIGHT.ref); }
HANDLER(op_ifnonnull) { return branch(STATE, LEFT.ref != NULL); }
HANDLER(op_ifnonnull_last) { return branch(STATE, last.ref != NULL); }

/* The only constant reference is null. */
const Forms reference_branch_forms[COMPARISON_COUNT] = {
    [IF_EQUAL] = {op_if_acmpeq, op_if_acmpeq_last, NULL, op_ifnull, op_ifnull_last},
    [IF_NOT_EQUAL] = {op_if_acmpne, op_if_acmpne_last, NULL, op_ifnonnull, op_ifnonnull_last},
};

HANDLER(op_if_float_equal) { return branch(STATE, LEFT.f == RIGHT.f); }
HANDLER(op_if_float_not_equal) { return branch(STATE, LEFT.f != RIGHT.f); }
HANDLER(op_if_float_less) { return branch(STATE, LEFT.f < RIGHT.f); }
HANDLER(op_if_float_not_less) { return branch(STATE, !(LEFT.f < RIGHT.f)); }
HANDLER(op_if_float_at_most) { return branch(STATE, LEFT.f <= RIGHT.f); }
HANDLER(op_if_float_not_at_most) { return branch(STATE, !(LEFT.f <= RIGHT.f)); }

const Forms float_branch_forms[COMPARISON_COUNT] = {
    [IF_EQUAL] = {op_if_float_equal},     [IF_NOT_EQUAL] = {op_if_float_not_equal},
    [IF_LESS] = {op_if_float_less},       [IF_NOT_LESS] = {op_if_float_not_less},
    [IF_AT_MOST] = {op_if_float_at_most}, [IF_NOT_AT_MOST] = {op_if_float_not_at_most},
};

HANDLER(op_if_double_equal) { return branch(STATE, LEFT.d == RIGHT.d); }
HANDLER(op_if_double_not_equal) { return branch(STATE, LEFT.d != RIGHT.d); }
HANDLER(op_if_double_less) { return branch(STATE, LEFT.d < RIGHT.d); }
HANDLER(op_if_double_not_less) { return branch(STATE, !(LEFT.d < RIGHT.d)); }
HANDLER(op_if_double_at_most) { return branch(STATE, LEFT.d <= RIGHT.d); }
HANDLER(op_if_double_not_at_most) { return branch(STATE, !(LEFT.d <= RIGHT.d)); }

const Forms double_branch_forms[COMPARISON_COUNT] = {
    [IF_EQUAL] = {op_if_double_equal},     [IF_NOT_EQUAL] = {op_if_double_not_equal},
    [IF_LESS] = {op_if_double_less},       [IF_NOT_LESS] = {op_if_double_not_less},
    [IF_AT_MOST] = {op_if_double_at_most}, [IF_NOT_AT_MOST] = {op_if_double_not_at_most},
};

SHARED_HANDLER(op_tableswitch) {
    const SwitchTable *table = ip->operand.table;
    uint32_t position = (uint32_t)(LEFT.i - ip->number); /* A key below the lowest wraps to a huge position. */
    return jump(STATE, position < table->count ? table->entries[position].target : table->otherwise);
}

/* Also serves a small tableswitch: the processor predicts these tests, where it would have to wait for the key. */
SHARED_HANDLER(op_lookupswitch) {
    const SwitchTable *table = ip->operand.table;
    const SwitchEntry *entry = table->entries;
    int32_t key = LEFT.i;
    uint32_t count = table->count;
    for (; count > SMALL_SWITCH; count -= count / 2)
        entry += entry[count / 2].key <= key ? count / 2 : 0;
    for (; count > 0; count--, entry++)
        if (entry->key == key)
            return jump(STATE, entry->target);
    return jump(STATE, table->otherwise);
}

/* A return address shares its slot with references. It is odd, which tells the collector that it is not one. */
SHARED_HANDLER(op_jsr) {
    RESULT.j = (intptr_t)(ip + 1) + 1;
    return jump(STATE, ip->operand.target);
}

SHARED_HANDLER(op_ret) { return jump(STATE, (const Instruction *)(intptr_t)(LEFT.j - 1)); }
