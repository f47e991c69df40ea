/* vm/translator/control.c: the order in which code is translated, and the bytecodes that transfer control.
 * Code is translated in runs, each from a label that some translated code can reach, so the stack's depth is always
 * known and dead code is left out. Until the end, a jump's operand is a bytecode offset. */
#include "vm/classes/loader.h"
#include "vm/translator/translation.h"

#include <string.h>

enum { LONGEST_COPY = 8 };

static bool is_conditional(Bytecode opcode) {
    return (opcode >= BC_IFEQ && opcode <= BC_IF_ACMPNE) || opcode == BC_IFNULL || opcode == BC_IFNONNULL;
}

/* A goto is cheaper as a copy of its target, if that is a short way to a return, or the test at the top of a loop: the
 * copy then branches straight back to the loop's body. Finds the return or the test. */
static bool is_worth_copying(const Translation *translation, const DecodedBytecode *jump, DecodedBytecode *end) {
    uint32_t offset = (uint32_t)jump->target;
    for (int length = 0; translation->optimize && length < LONGEST_COPY; length++, offset = end->next) {
        if (!bytecode_decode(translation->info->code, translation->info->code_length, offset, end))
            return false;
        if (is_conditional(end->opcode))
            return (uint32_t)jump->target < jump->offset;
        if (!bytecode_falls_through(end->opcode))
            return end->opcode >= BC_IRETURN && end->opcode <= BC_RETURN && length <= 1;
        if (end->opcode == BC_INVOKEDYNAMIC) /* Each one is linked separately, so it must stay one. */
            return false;
    }
    return false;
}

/* Half of all bytecodes, in three runs. */
static bool names_no_local_or_label(Bytecode opcode) {
    return opcode < BC_ILOAD || (opcode >= BC_IASTORE && opcode < BC_IINC) ||
           (opcode >= BC_IRETURN && opcode < BC_WIDE);
}

void find_labels(Translation *translation) {
    const MethodInfo *info = translation->info;
    Place *places = translation->places;
    DecodedBytecode bytecode, end;
    for (uint32_t offset = 0; offset < info->code_length;) {
        if (names_no_local_or_label(info->code[offset])) {
            offset += bytecode_table[info->code[offset]].length;
            continue;
        }
        bytecode_decode(info->code, info->code_length, offset, &bytecode);
        offset = bytecode.next;
        Bytecode opcode = bytecode.opcode;
        if ((opcode >= BC_ILOAD && opcode <= BC_ASTORE && (opcode < BC_IALOAD || opcode > BC_SALOAD)) ||
            opcode == BC_IINC)
            if (bytecode.index >= translation->local_count)
                translation->local_count = bytecode.index + 1;
        if (!bytecode_has_target(opcode))
            continue;
        places[bytecode.target].is_label = true;
        for (uint32_t index = 0; index < bytecode.case_count; index++)
            places[bytecode_case(&bytecode, index).target].is_label = true;
        translation->has_subroutines |= opcode == BC_JSR;
        if (opcode == BC_GOTO && is_worth_copying(translation, &bytecode, &end) && is_conditional(end.opcode))
            places[end.next].is_label = true;
    }
    for (unsigned index = 0; index < info->handler_count; index++)
        places[method_info_handler(info, index).handler].is_label = true;
    places[info->code_length].is_label = true; /* So that nothing looks ahead past the end. */
}

/* Notes that control can arrive at a label, with the stack as it is now. */
static Slot reach(Translation *translation, int32_t offset) {
    Place *place = &translation->places[offset];
    if (!place->reached) {
        place->reached = true;
        place->depth = (uint16_t)translation->depth;
        buffer_append(&translation->waiting, &(uint16_t){(uint16_t)offset}, sizeof(uint16_t));
    }
    translation->malformed |= place->depth != translation->depth;
    return slot_long(offset);
}

static Comparison mirrored(Comparison condition) {
    static const Comparison mirrors[] = {IF_EQUAL, IF_NOT_EQUAL, IF_GREATER, IF_NOT_GREATER, IF_LESS, IF_NOT_LESS};
    return mirrors[condition];
}

static void swap_operands(Operand *left, Operand *right) {
    Operand old_left = *left;
    *left = *right;
    *right = old_left;
}

/* With NaN, fcmpl gives "less" and fcmpg "greater". So after fcmpg, `less` is plain <; but after fcmpl it is "not >=",
 * which is "not <=" with the operands swapped. `greater` is the mirror image of that. */
static Comparison real_condition(Comparison condition, bool nan_is_less, Operand *left, Operand *right) {
    if (condition == IF_EQUAL || condition == IF_NOT_EQUAL)
        return condition;
    bool tests_less = condition == IF_LESS || condition == IF_NOT_LESS, negated = condition & 1;
    if (nan_is_less)
        swap_operands(left, right);
    if (tests_less != nan_is_less)
        return negated ? IF_NOT_LESS : IF_LESS;
    return (Comparison)(negated ? IF_AT_MOST : IF_NOT_AT_MOST);
}

static void emit_branch(Translation *translation, const Forms *family, Comparison condition, Operand left,
                        Operand right, int32_t target) {
    settle_from(translation, 0);
    bool is_real = family == float_branch_forms || family == double_branch_forms;
    /* Zero and null, when they are implied, have no position to be settled in, so they must stay on the right. */
    if (!is_real && !right.is_constant && (left.is_constant || operand_is_last(translation, &right))) {
        swap_operands(&left, &right);
        condition = mirrored(condition);
    }
    if (family == long_branch_forms && right.value.j != right.value.i)
        operand_to_slot(translation, &right);
    Instruction *branch = emit_operation(translation, family[condition], &left, &right, USES_TARGET | USES_IMMEDIATE);
    branch->operand.constant = reach(translation, target);
}

bool comparison_feeds_branch(const Translation *translation, const DecodedBytecode *comparison) {
    uint8_t following = translation->info->code[comparison->next];
    return translation->optimize && !translation->places[comparison->next].is_label && following >= BC_IFEQ &&
           following <= BC_IFLE;
}

/* `first` is the branch, or the comparison before it. In the copy of a loop's test, the branch is turned round. */
static int32_t translate_conditional(Translation *translation, const DecodedBytecode *first) {
    Bytecode opcode = first->opcode;
    DecodedBytecode branch = opcode < BC_IFEQ ? decode_at(translation->info, first->next) : *first;
    Comparison condition =
        branch.opcode >= BC_IFNULL ? branch.opcode - BC_IFNULL : (branch.opcode - BC_IFEQ) % COMPARISON_COUNT;
    int32_t target = branch.target, otherwise = (int32_t)branch.next;
    if (translation->copying) {
        condition ^= 1;
        otherwise = target;
        target = (int32_t)branch.next;
        translation->copying = false;
    }
    const char *kinds = bytecode_table[opcode].pops;
    Operand right = kinds[1] != '\0' ? pop(translation, kinds[1]) : (Operand){.is_constant = true};
    Operand left = pop(translation, kinds[0]);
    const Forms *family = kinds[0] == 'I'   ? int_branch_forms
                          : kinds[0] == 'J' ? long_branch_forms
                          : kinds[0] == 'F' ? float_branch_forms
                          : kinds[0] == 'D' ? double_branch_forms
                                            : reference_branch_forms;
    if (kinds[0] == 'F' || kinds[0] == 'D')
        condition = real_condition(condition, opcode == BC_FCMPL || opcode == BC_DCMPL, &left, &right);
    emit_branch(translation, family, condition, left, right, target);
    return otherwise;
}

static void emit_jump(Translation *translation, int32_t target) {
    settle_from(translation, 0);
    emit(translation, op_goto, USES_TARGET)->operand.constant = reach(translation, target);
}

static int32_t translate_goto(Translation *translation, const DecodedBytecode *jump) {
    DecodedBytecode end;
    if (!is_worth_copying(translation, jump, &end)) {
        emit_jump(translation, jump->target);
        return NOWHERE;
    }
    int32_t offset = jump->target;
    for (translation->copying = true; translation->copying && offset != NOWHERE;) {
        if (translation->places[offset].is_label)
            settle_references(translation);
        DecodedBytecode copied = decode_at(translation->info, (uint32_t)offset);
        offset = translate_bytecode(translation, &copied);
    }
    translation->copying = false;
    return offset;
}

static void translate_switch(Translation *translation, const DecodedBytecode *bytecode) {
    Operand key = pop(translation, 'I');
    settle_from(translation, 0);
    SwitchTable *table = arena_allocate(&translation->method->class->home->arena,
                                        sizeof(SwitchTable) + bytecode->case_count * sizeof(SwitchEntry));
    table->count = bytecode->case_count;
    table->otherwise = reach(translation, bytecode->target).ip;
    for (uint32_t index = table->count; index-- > 0;) {
        SwitchCase choice = bytecode_case(bytecode, index);
        table->entries[index] = (SwitchEntry){choice.key, reach(translation, choice.target).ip};
    }
    Handler handler =
        bytecode->opcode == BC_TABLESWITCH && table->count > SMALL_SWITCH ? op_tableswitch : op_lookupswitch;
    Instruction *instruction = emit_operation(translation, (Forms){handler}, &key, NULL, USES_TABLE);
    instruction->operand.table = table;
    instruction->number = table->count > 0 ? table->entries[0].key : 0;
}

/* A subroutine leaves the operand stack as it found it: the verifier refuses any other. */
static void translate_jsr(Translation *translation, const DecodedBytecode *bytecode) {
    settle_from(translation, 0);
    Instruction *jump = emit(translation, op_jsr, USES_TARGET);
    push_result(translation, 'R');
    jump->operand.constant = reach(translation, bytecode->target);
    pop(translation, 'R');
    forget_last(translation);
}

/* Hand-written code may return an int that its method's type cannot hold; JVMS 6.5 narrows it. */
static const Handler *narrowing_forms(const Method *method) {
    char kind = method->class->trusted ? 'V' : method->result_kind;
    return kind == 'B'   ? conversion_forms[BC_I2B]
           : kind == 'C' ? conversion_forms[BC_I2C]
           : kind == 'S' ? conversion_forms[BC_I2S]
                         : NULL;
}

void emit_return(Translation *translation, char kind, unsigned traits) {
    if (translation->layout.locked_from != 0)
        emit(translation, op_monitorexit, USES_LEFT | traits)->left = translation->layout.lock_slot;
    if (kind == 'V') {
        emit(translation, op_return_void, RETURNS | traits);
        return;
    }
    Operand value = pop(translation, kind);
    const Handler *narrowing = narrowing_forms(translation->method);
    if (narrowing != NULL) {
        emit_operation(translation, narrowing, &value, NULL, traits);
        push_result(translation, kind);
        value = pop(translation, kind);
    }
    traits |= RETURNS;
    bool is_boolean = translation->method->result_kind == 'Z';
    if (value.is_constant && kind != 'D') {
        Slot constant = is_boolean ? slot_int(value.value.i & 1) : value.value;
        emit(translation, return_forms[FORM_CONSTANT], USES_CONSTANT | traits)->operand.constant = constant;
        return;
    }
    bool narrows = is_boolean && !translation->method->class->trusted;
    emit_operation(translation,
                   kind == 'D' ? double_return_forms
                   : narrows   ? boolean_return_forms
                               : return_forms,
                   &value, NULL, traits);
}

int32_t translate_control(Translation *translation, const DecodedBytecode *bytecode) {
    switch (bytecode->opcode) {
    case BC_GOTO: return translate_goto(translation, bytecode);
    case BC_JSR:
        translate_jsr(translation, bytecode);
        return continues_after(translation->method, bytecode) ? (int32_t)bytecode->next : NOWHERE;
    case BC_RET:
        settle_from(translation, 0);
        emit(translation, op_ret, USES_LEFT)->left = code_local_slot(&translation->layout, bytecode->index, true);
        return NOWHERE;
    case BC_TABLESWITCH:
    case BC_LOOKUPSWITCH: translate_switch(translation, bytecode); return NOWHERE;
    case BC_IRETURN ... BC_ARETURN:
        emit_return(translation, bytecode_table[bytecode->opcode].pops[0], 0);
        return NOWHERE;
    case BC_RETURN: emit_return(translation, 'V', 0); return NOWHERE;
    default: return translate_conditional(translation, bytecode);
    }
}

/* Translates from `offset` until control leaves, or meets code that has been translated. Only what follows a jsr that
 * never returns can run off the end. */
static void translate_run(Translation *translation, int32_t offset) {
    while (offset != NOWHERE && offset < translation->info->code_length && !translation->malformed) {
        Place *place = &translation->places[offset];
        if (place->is_label) {
            settle_from(translation, 0); /* As a part of the bytecode before, which only this path runs. */
            begin_bytecode(translation, (uint32_t)offset);
            if (place->translated)
                return emit_jump(translation, offset);
            reach(translation, offset);
            forget_last(translation);
        }
        place->translated = true;
        place->instruction = translation->count;
        DecodedBytecode bytecode;
        bytecode_decode(translation->info->code, translation->info->code_length, (uint32_t)offset, &bytecode);
        offset = translate_bytecode(translation, &bytecode);
    }
}

static void translate_from_label(Translation *translation, uint32_t offset) {
    const Place *place = &translation->places[offset];
    if (!place->reached || place->translated)
        return;
    translation->depth = place->depth;
    translation->deferred = 0;
    translate_run(translation, (int32_t)offset);
}

/* A handler is live if it covers code that is. */
static void reach_live_handlers(Translation *translation) {
    for (unsigned index = 0; index < translation->info->handler_count; index++) {
        ExceptionEntry entry = method_info_handler(translation->info, index);
        if (!translation->places[entry.handler].reached &&
            memchr(translation->live + entry.start, true, entry.end - entry.start) != NULL) {
            translation->depth = 1;
            reach(translation, entry.handler);
        }
    }
}

void translate_reachable_code(Translation *translation) {
    translate_run(translation, 0);
    /* The bytecode's own order keeps what runs together close. Labels that this pass leaves behind are waiting. */
    for (uint32_t offset = 0; translation->waiting.length > 0 && offset < translation->info->code_length; offset++)
        translate_from_label(translation, offset);
    size_t done = 0;
    do {
        for (; done < translation->waiting.length / sizeof(uint16_t); done++)
            translate_from_label(translation, ((uint16_t *)translation->waiting.data)[done]);
        reach_live_handlers(translation);
    } while (done < translation->waiting.length / sizeof(uint16_t));
}
