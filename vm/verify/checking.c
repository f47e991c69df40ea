/* vm/verify/checking.c: verification by type checking (JVMS 4.10.1). The StackMapTable declares the frame wherever
 * paths meet, so one pass over the code is enough: each frame that arrives there must be assignable to the declared
 * one. */
#include "classfile/attributes.h"
#include "vm/verify/verification.h"

/* Each entry of the table (JVMS 4.7.4) says how its frame differs from the one before. Its first byte is one of
 * these, or lies between one and the next. */
enum {
    SAME = 0,
    ONE_OPERAND = 64,
    RESERVED = 128,
    ONE_OPERAND_EXTENDED = 247,
    CHOP = 248,
    SAME_EXTENDED = 251,
    FULL = 255
};
enum { ITEM_OBJECT = 7, ITEM_UNINITIALIZED = 8 };

static Type read_type(Verifier *verifier, Reader *table) {
    static const Type simple[ITEM_OBJECT] = {
        TYPE_TOP, TYPE_INT, TYPE_FLOAT, TYPE_DOUBLE, TYPE_LONG, TYPE_NULL, TYPE_UNINITIALIZED_THIS};
    uint8_t item = reader_u1(table);
    if (item < ITEM_OBJECT)
        return simple[item];
    uint16_t operand = reader_u2(table);
    if (item == ITEM_OBJECT && constant_tag(verifier->file, operand) == CONSTANT_CLASS)
        return type_of_class(constant_class_name(verifier->file, operand));
    if (item == ITEM_UNINITIALIZED && constraints_is_instruction(verifier, operand) &&
        verifier->method->code[operand] == BC_NEW)
        return type_at_offset(TYPE_UNINITIALIZED, operand);
    verify_fail(verifier, verify_bad_table, "item %u with operand %u names neither a class nor a new instruction", item,
                operand);
    return TYPE_TOP;
}

/* Replaces `*types` with a copy that has `added` more types from the table. */
static void append_types(Verifier *verifier, Reader *table, unsigned added, Type **types, uint32_t *count) {
    *types = frame_copy_types(verifier, *types, *count, *count + 2 * added);
    while (added-- > 0) {
        Type type = read_type(verifier, table);
        (*types)[(*count)++] = type;
        if (type_is_wide(type))
            (*types)[(*count)++] = TYPE_SECOND_HALF;
    }
}

static void chop_locals(Verifier *verifier, Frame *frame, unsigned removed) {
    for (; removed > 0 && frame->local_count > 0; removed--)
        frame->local_count -= frame->locals[frame->local_count - 1] == TYPE_SECOND_HALF ? 2 : 1;
    if (removed > 0)
        verify_fail(verifier, verify_bad_table, "a frame removes more locals than there are");
}

static bool holds_uninitialized_this(Verifier *verifier, const Type *types, uint32_t count) {
    verify_spend(verifier, count / 2);
    for (uint32_t i = 0; i < count; i++)
        if (types[i] == TYPE_UNINITIALIZED_THIS)
            return true;
    return false;
}

/* `frame` starts as a copy of the one before. */
static void read_frame(Verifier *verifier, Reader *table, unsigned kind, Frame *frame) {
    frame->depth = 0;
    if (kind >= RESERVED && kind < ONE_OPERAND_EXTENDED) {
        verify_fail(verifier, verify_bad_table, "frame type %u is reserved", kind);
    } else if (kind >= ONE_OPERAND && kind <= ONE_OPERAND_EXTENDED) {
        append_types(verifier, table, 1, &frame->stack, &frame->depth);
    } else if (kind == FULL) {
        frame->local_count = 0;
        append_types(verifier, table, reader_u2(table), &frame->locals, &frame->local_count);
        append_types(verifier, table, reader_u2(table), &frame->stack, &frame->depth);
    } else if (kind > SAME_EXTENDED) {
        append_types(verifier, table, kind - SAME_EXTENDED, &frame->locals, &frame->local_count);
    } else if (kind >= CHOP) {
        chop_locals(verifier, frame, SAME_EXTENDED - kind);
    }
    if (kind >= CHOP && kind != SAME_EXTENDED)
        frame->this_uninitialized = holds_uninitialized_this(verifier, frame->locals, frame->local_count);
    frame->this_uninitialized |= holds_uninitialized_this(verifier, frame->stack, frame->depth);
    if (frame->local_count > verifier->method->max_locals || frame->depth > verifier->method->max_stack)
        verify_fail(verifier, verify_bad_table, "a frame exceeds max_locals or max_stack");
}

static void read_stack_maps(Verifier *verifier) {
    Span body =
        attribute_find(verifier->file, method_info_code_attributes(verifier->method), ATTRIBUTE_STACK_MAP_TABLE);
    if (body.length == 0)
        return;
    Reader table = reader_of(body);
    const Frame *previous = frame_save(verifier, &verifier->frame);
    int32_t offset = -1;
    for (unsigned count = reader_u2(&table); count > 0 && !verifier->failed && !table.overrun; count--) {
        unsigned kind = reader_u1(&table);
        offset += 1 + (kind < RESERVED ? kind % ONE_OPERAND : reader_u2(&table));
        if (!constraints_is_instruction(verifier, offset))
            return verify_fail(verifier, "Misplaced stackmap frame", "there is one for %d, where no instruction starts",
                               offset);
        verifier->instruction.offset = offset;
        Frame *frame = verifier->frames[offset] = verify_allocate(verifier, sizeof *frame);
        *frame = *previous;
        read_frame(verifier, &table, kind, frame);
        previous = frame;
    }
    if (table.overrun || table.remaining != 0)
        verify_fail(verifier, verify_bad_table, "its length does not match its frames");
}

static const char mismatch[] = "Inconsistent stackmap frames";

static void check_slot(Verifier *verifier, uint32_t target, const char *place, uint32_t index, Type found,
                       Type declared) {
    if (found != declared && !type_is_assignable(verifier, found, declared))
        verify_fail(verifier, mismatch, "expected %s, found %s, in %s %u of the frame at %u",
                    type_text(verifier, declared), type_text(verifier, found), place, index, target);
}

static void check_against_map(Verifier *verifier, uint32_t target, const Frame *frame) {
    const Frame *declared = verifier->frames[target];
    if (declared == NULL)
        return verify_fail(verifier, "Expecting a stackmap frame", "there is none for the target %u", target);
    if (frame->depth != declared->depth)
        return verify_fail(verifier, mismatch, "expected %u stack slots, found %u, for the frame at %u",
                           declared->depth, frame->depth, target);
    if (frame->this_uninitialized && !declared->this_uninitialized)
        return verify_fail(verifier, mismatch, "this is uninitialized, but not in the frame at %u", target);
    uint32_t local_count = frame_shares_locals(verifier, frame, declared) ? 0 : declared->local_count;
    verify_spend(verifier, 8 + local_count + frame->depth);
    for (uint32_t i = 0; i < local_count && !verifier->failed; i++)
        check_slot(verifier, target, "local", i, frame_local(frame, i), declared->locals[i]);
    for (uint32_t i = 0; i < frame->depth && !verifier->failed; i++)
        check_slot(verifier, target, "stack slot", i, frame->stack[i], declared->stack[i]);
}

void verify_by_checking(Verifier *verifier) {
    const MethodInfo *method = verifier->method;
    DecodedBytecode *instruction = &verifier->instruction;
    verifier->flow_to = check_against_map;
    read_stack_maps(verifier);
    bool falls_through = true;
    for (uint32_t offset = 0; offset < method->code_length && !verifier->failed; offset = instruction->next) {
        bytecode_decode(method->code, method->code_length, offset, instruction);
        if (verifier->frames[offset] != NULL) {
            if (falls_through)
                check_against_map(verifier, offset, &verifier->frame);
            frame_restore(verifier, verifier->frames[offset]);
        } else if (!falls_through) {
            verify_fail(verifier, "Expecting a stackmap frame", "one must follow each goto, switch, return and athrow");
        }
        handlers_visit(verifier);
        instruction_apply(verifier);
        falls_through = bytecode_falls_through(instruction->opcode);
    }
}
