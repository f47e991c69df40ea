/* vm/verify/instructions.c: what each instruction asks of the current frame, and what it leaves there (JVMS 4.10.1.9).
 * Most need no rule of their own: bytecode_table says what they pop and push. jsr and ret are in inference.c. */
#include "classfile/descriptor.h"
#include "vm/verify/verification.h"

#include <string.h>

static Type type_named(const char *name) { return type_of_class(symbol_intern(name)); }

static Type operand_class(const Verifier *verifier) {
    return type_of_class(constant_class_name(verifier->file, verifier->instruction.index));
}

/* An object need not be initialised to be moved, compared or locked. */
static bool is_reference(Type type) { return type_is_object(type) || type_is_uninitialized(type); }

static void apply_table_entry(Verifier *verifier, const BytecodeInfo *info) {
    for (size_t i = strlen(info->pops); i-- > 0;) {
        if (info->pops[i] != 'A') {
            frame_pop(verifier, type_of_letter(info->pops[i]));
            continue;
        }
        Type found = frame_pop_slot(verifier, "a reference");
        if (!is_reference(found))
            frame_refuse_operand(verifier, "a reference", found);
    }
    if (*info->pushes != '\0')
        frame_push(verifier, type_of_letter(*info->pushes));
}

static Type read_local(Verifier *verifier, char letter) {
    uint32_t index = verifier->instruction.index;
    Type found = frame_local(&verifier->frame, index);
    if (type_is_wide(found) && frame_local(&verifier->frame, index + 1) != TYPE_SECOND_HALF)
        found = TYPE_TOP;
    if (letter == 'A' ? !is_reference(found) : found != type_of_letter(letter))
        verify_fail(verifier, "Bad local variable type", "expected %s, found %s",
                    letter == 'A' ? "a reference" : descriptor_primitive_name(letter), type_text(verifier, found));
    return found;
}

static void store_local(Verifier *verifier, char letter) {
    Type value = letter == 'A' ? frame_pop_slot(verifier, "a reference") : frame_pop(verifier, type_of_letter(letter));
    if (letter == 'A' && !is_reference(value) && type_kind(value) != TYPE_RETURN_ADDRESS)
        frame_refuse_operand(verifier, "a reference", value);
    if (!verifier->failed)
        frame_store(verifier, verifier->instruction.index, value);
}

/* The arrays that an instruction takes: the kinds that their elements may have, and a name for messages. */
typedef struct {
    const char *kinds;
    const char *text;
} ArrayRule;

/* In the order of the array loads, which is also that of the stores. */
static const ArrayRule array_rules[] = {
    {"I", "int[]"},
    {"J", "long[]"},
    {"F", "float[]"},
    {"D", "double[]"},
    {"L[", "an array of references"},
    {"BZ", "byte[] or boolean[]"},
    {"C", "char[]"},
    {"S", "short[]"},
};

/* Returns the descriptor of the array's elements, or NULL for null. */
static const char *pop_array(Verifier *verifier, ArrayRule rule) {
    Type array = frame_pop_slot(verifier, rule.text);
    if (type_is_array(array) && strchr(rule.kinds, type_name(array)[1]) != NULL)
        return type_name(array) + 1;
    if (array != TYPE_NULL)
        frame_refuse_operand(verifier, rule.text, array);
    return NULL;
}

static void load_element(Verifier *verifier, ArrayRule rule, char letter) {
    frame_pop(verifier, TYPE_INT);
    const char *element = pop_array(verifier, rule);
    if (letter != 'A')
        frame_push(verifier, type_of_letter(letter));
    else
        frame_push(verifier, element != NULL ? type_of_descriptor(verifier, element) : TYPE_NULL);
}

/* aastore checks the class of its value at run time. */
static void store_element(Verifier *verifier, ArrayRule rule, char letter) {
    frame_pop(verifier, letter == 'A' ? verifier->object_type : type_of_letter(letter));
    frame_pop(verifier, TYPE_INT);
    pop_array(verifier, rule);
}

static Type constant_type(Verifier *verifier) {
    uint32_t index = verifier->instruction.index;
    switch (constant_tag(verifier->file, index)) {
    case CONSTANT_INTEGER: return TYPE_INT;
    case CONSTANT_FLOAT: return TYPE_FLOAT;
    case CONSTANT_LONG: return TYPE_LONG;
    case CONSTANT_DOUBLE: return TYPE_DOUBLE;
    case CONSTANT_STRING: return type_named("java/lang/String");
    case CONSTANT_CLASS: return type_named("java/lang/Class");
    case CONSTANT_METHOD_TYPE: return type_named("java/lang/invoke/MethodType");
    case CONSTANT_METHOD_HANDLE: return type_named("java/lang/invoke/MethodHandle");
    default: return type_of_descriptor(verifier, constant_dynamic(verifier->file, index).descriptor);
    }
}

/* pop, dup and swap move slots whatever they hold, but must not part the halves of a long or double. */
static void pop_slots(Verifier *verifier, Type *slots, unsigned count) {
    for (unsigned i = count; i-- > 0;) {
        slots[i] = frame_pop_slot(verifier, "a value");
        if (slots[i] == TYPE_TOP || (i == 0 && slots[i] == TYPE_SECOND_HALF))
            frame_refuse_operand(verifier, "a one-slot value", slots[i]);
    }
}

static void push_slots(Verifier *verifier, const Type *slots, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (slots[i] != TYPE_SECOND_HALF)
            frame_push(verifier, slots[i]);
}

/* Moves the top `count` slots below the `skipped` ones under them. With `copy`, they stay on top too. */
static void tuck(Verifier *verifier, unsigned count, unsigned skipped, bool copy) {
    Type top[2], under[2];
    pop_slots(verifier, top, count);
    pop_slots(verifier, under, skipped);
    push_slots(verifier, top, count);
    push_slots(verifier, under, skipped);
    push_slots(verifier, top, copy ? count : 0);
}

static void return_from_method(Verifier *verifier, const char *popped) {
    verify_spend(verifier, symbol_length(verifier->method->descriptor) / 4);
    const char *declared = descriptor_return_type(verifier->method->descriptor);
    char letter = *popped != '\0' ? *popped : 'V';
    if (letter != descriptor_stack_kind(declared))
        verify_fail(verifier, "Bad return type", "expected %s, found %s",
                    *declared == 'V' ? "void" : type_text(verifier, type_of_descriptor(verifier, declared)),
                    letter == 'A' ? "a reference" : descriptor_primitive_name(letter));
    else if (letter != 'V')
        frame_pop(verifier, type_of_descriptor(verifier, declared));
    else if (verifier->frame.this_uninitialized)
        verify_fail(verifier, "Constructor must call super() or this() before return", "this is still uninitialized");
}

static void push_new_array(Verifier *verifier, Type array, int dimensions) {
    verify_spend(verifier, symbol_length(type_name(array)) / 4);
    while (dimensions-- > 0)
        frame_pop(verifier, TYPE_INT);
    frame_push(verifier, array);
}

static void change_frame(Verifier *verifier, const DecodedBytecode *instruction) {
    Bytecode opcode = instruction->opcode;
    const BytecodeInfo *info = &bytecode_table[opcode];
    switch (opcode) {
    case BC_ACONST_NULL: return frame_push(verifier, TYPE_NULL);
    case BC_LDC:
    case BC_LDC2_W: return frame_push(verifier, constant_type(verifier));
    case BC_ILOAD ... BC_ALOAD: return frame_push(verifier, read_local(verifier, info->pushes[0]));
    case BC_ISTORE ... BC_ASTORE: return store_local(verifier, info->pops[0]);
    case BC_IINC: read_local(verifier, 'I'); return;
    case BC_IALOAD ... BC_SALOAD: return load_element(verifier, array_rules[opcode - BC_IALOAD], info->pushes[0]);
    case BC_IASTORE ... BC_SASTORE: return store_element(verifier, array_rules[opcode - BC_IASTORE], info->pops[2]);
    case BC_POP ... BC_POP2: return pop_slots(verifier, (Type[2]){0}, 1 + opcode - BC_POP);
    case BC_DUP ... BC_DUP_X2: return tuck(verifier, 1, opcode - BC_DUP, true);
    case BC_DUP2 ... BC_DUP2_X2: return tuck(verifier, 2, opcode - BC_DUP2, true);
    case BC_SWAP: return tuck(verifier, 1, 1, false);
    case BC_JSR:
    case BC_RET: return verify_fail(verifier, "Bad instruction", "jsr and ret need a class file older than version 51");
    case BC_IRETURN ... BC_RETURN: return return_from_method(verifier, info->pops);
    case BC_GETSTATIC ... BC_PUTFIELD: return member_access_field(verifier);
    case BC_INVOKEVIRTUAL ... BC_INVOKEDYNAMIC: return member_invoke(verifier);
    case BC_NEW: return frame_push(verifier, type_at_offset(TYPE_UNINITIALIZED, instruction->offset));
    case BC_NEWARRAY:
        return push_new_array(verifier, type_named((char[]){'[', bytecode_newarray_kind(instruction->value), '\0'}), 1);
    case BC_ANEWARRAY:
        return push_new_array(
            verifier, type_of_class(descriptor_array_of(verifier->file->symbols, type_name(operand_class(verifier)))),
            1);
    case BC_MULTIANEWARRAY: return push_new_array(verifier, operand_class(verifier), instruction->value);
    case BC_ARRAYLENGTH:
        pop_array(verifier, (ArrayRule){"BCDFIJSZL[", "an array"});
        return frame_push(verifier, TYPE_INT);
    case BC_ATHROW: frame_pop(verifier, verifier->throwable_type); return;
    case BC_CHECKCAST:
    case BC_INSTANCEOF:
        frame_pop(verifier, verifier->object_type);
        return frame_push(verifier, opcode == BC_CHECKCAST ? operand_class(verifier) : TYPE_INT);
    default: return apply_table_entry(verifier, info);
    }
}

void instruction_apply(Verifier *verifier) {
    const DecodedBytecode *instruction = &verifier->instruction;
    change_frame(verifier, instruction);
    if (bytecode_has_target(instruction->opcode) && !verifier->failed)
        verifier->flow_to(verifier, instruction->target, &verifier->frame);
    for (uint32_t i = 0; i < instruction->case_count && !verifier->failed; i++)
        verifier->flow_to(verifier, bytecode_case(instruction, i).target, &verifier->frame);
    if (bytecode_falls_through(instruction->opcode) && instruction->next == verifier->method->code_length)
        verify_fail(verifier, "Control flow falls through code end", "expected a return, athrow or goto");
}
