/* A pass over the method finds, for each operand-stack slot, the instruction that pushed it. The message is then read
 * backwards from the null operand. */
#include "vm/null_message.h"

#include "classfile/attributes.h"
#include "classfile/bytecode.h"
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "classfile/effect.h"

#include <string.h>

enum {
    UNKNOWN_SOURCE = UINT16_MAX,
    DETAIL_LIMIT = 5,     /* How many fields and array elements deep an expression is shown. */
    NESTING_LIMIT = 200,  /* How many indices one expression may show. */
    SLOT_LIMIT = 1000000, /* The analysis gives up when its states hold this many slots. */
    TRACKED_LOCALS = 64,  /* Higher locals count as written. */
};

/* What is known just before one instruction. */
typedef struct {
    uint64_t written; /* A bit for each local that may no longer hold its parameter. */
    uint32_t depth;
    uint16_t sources[]; /* Bytecode offsets, deepest slot first. A long or double takes two. */
} State;

typedef struct {
    const Method *method;
    const ClassFile *file;
    Arena arena;
    State **states; /* By offset; NULL where not yet reached. */
    size_t slot_count, index_count;
    bool reached_more;
    Buffer *text;
} Analysis;

static bool decode(const Analysis *analysis, uint32_t offset, DecodedBytecode *code) {
    const MethodInfo *info = analysis->method->info;
    return offset < info->code_length && bytecode_decode(info->code, info->code_length, offset, code);
}

static bool is_invoke(Bytecode opcode) { return opcode >= BC_INVOKEVIRTUAL && opcode <= BC_INVOKEINTERFACE; }

/* Changes `state`, which has room for two slots more than the method's stack. False if the stack would underflow. */
static bool simulate(const ClassFile *file, const DecodedBytecode *code, State *state) {
    Bytecode opcode = code->opcode;
    uint16_t *top = state->sources + state->depth;
    if (opcode >= BC_DUP && opcode <= BC_SWAP) {
        Shuffle shape = bytecode_shuffle(opcode == BC_SWAP ? BC_DUP_X1 : opcode); /* swap is dup_x1 and then pop. */
        unsigned copied = shape.copied, moved = copied + shape.skipped;
        if (state->depth < moved)
            return false;
        memmove(top - moved + copied, top - moved, moved * sizeof *top);
        memcpy(top - moved, top, copied * sizeof *top);
        state->depth += opcode == BC_SWAP ? 0 : copied;
        return true;
    }
    if (opcode == BC_CHECKCAST) /* The value still comes from where it came. */
        return true;
    unsigned pops = bytecode_popped_positions(file, code);
    char result = bytecode_result_kind(file, code);
    if (state->depth < pops)
        return false;
    state->depth -= pops;
    for (unsigned i = 0; i < descriptor_slots(&result); i++)
        state->sources[state->depth++] = code->offset;
    if (opcode >= BC_ISTORE && opcode <= BC_ASTORE && code->index < TRACKED_LOCALS)
        state->written |= (uint64_t)(pops == 2 ? 3 : 1) << code->index;
    return true;
}

static size_t state_size(size_t depth) { return sizeof(State) + depth * sizeof(uint16_t); }

static void flow_to(Analysis *analysis, uint32_t offset, const State *state) {
    const MethodInfo *info = analysis->method->info;
    if (offset >= info->code_length || state->depth > info->max_stack || analysis->slot_count > SLOT_LIMIT)
        return;
    State *known = analysis->states[offset];
    if (known == NULL) {
        analysis->states[offset] = arena_copy(&analysis->arena, state, state_size(state->depth));
        analysis->slot_count += state->depth;
        analysis->reached_more = true;
        return;
    }
    known->written |= state->written;
    for (uint32_t i = 0; i < known->depth && i < state->depth; i++)
        if (known->sources[i] != state->sources[i])
            known->sources[i] = UNKNOWN_SOURCE;
}

static void follow(Analysis *analysis, const DecodedBytecode *code, State *scratch) {
    const State *before = analysis->states[code->offset];
    if (before == NULL || !simulate(analysis->file, code, memcpy(scratch, before, state_size(before->depth))))
        return;
    if (bytecode_has_target(code->opcode))
        flow_to(analysis, code->target, scratch);
    for (uint32_t i = 0; i < code->case_count; i++)
        flow_to(analysis, bytecode_case(code, i).target, scratch);
    if (bytecode_falls_through(code->opcode))
        flow_to(analysis, code->next, scratch);
}

/* Goes through the code in order, and stops on arriving at `goal` with a state, so later writes do not count. */
static void analyze(Analysis *analysis, uint32_t goal) {
    enum { PASS_LIMIT = 64 };
    const MethodInfo *info = analysis->method->info;
    analysis->states = arena_allocate(&analysis->arena, info->code_length * sizeof(State *));
    State *scratch = arena_allocate(&analysis->arena, state_size(info->max_stack + 2));
    flow_to(analysis, 0, scratch);
    scratch->depth = 1;
    scratch->sources[0] = UNKNOWN_SOURCE;
    for (unsigned i = 0; i < info->handler_count; i++)
        flow_to(analysis, method_info_handler(info, i).handler, scratch);
    for (int pass = 0; pass < PASS_LIMIT && analysis->reached_more; pass++) {
        analysis->reached_more = false;
        DecodedBytecode code;
        for (uint32_t offset = 0; decode(analysis, offset, &code); offset = code.next) {
            if (offset == goal && analysis->states[goal] != NULL)
                return;
            follow(analysis, &code, scratch);
        }
    }
}

static void print_class(Buffer *text, const char *name) {
    bool familiar = strcmp(name, "java/lang/Object") == 0 || strcmp(name, "java/lang/String") == 0;
    descriptor_print_binary_name(text, familiar ? name + strlen("java/lang/") : name);
}

static void print_method(Buffer *text, MemberConstant method) {
    print_class(text, method.owner);
    buffer_printf(text, ".%s(", method.name);
    for (const char *type = method.descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        if (type != method.descriptor + 1)
            buffer_append_text(text, ", ");
        Buffer name = {0};
        descriptor_print_type(&name, type);
        /* Here a prefix is enough, so StringBuilder loses its package too. */
        bool familiar =
            strncmp(name.data, "java.lang.Object", 16) == 0 || strncmp(name.data, "java.lang.String", 16) == 0;
        buffer_append_text(text, familiar ? name.data + strlen("java.lang.") : name.data);
        buffer_free(&name);
    }
    buffer_append_char(text, ')');
}

/* The number, from 1, of the parameter that arrives in `slot`; zero if none does. */
static unsigned parameter_in(const Method *method, unsigned slot) {
    unsigned number = 1, end = !method_is_static(method);
    for (const char *type = method->descriptor + 1; *type != ')' && slot >= end; type = descriptor_skip(type), number++)
        if (slot < (end += descriptor_slots(type)))
            return number;
    return 0;
}

static void print_local(const Analysis *analysis, const DecodedBytecode *load, const State *state) {
    const Method *method = analysis->method;
    unsigned slot = load->index;
    bool unchanged = slot < TRACKED_LOCALS && !(state->written >> slot & 1);
    Symbol name = method_info_local(analysis->file, method->info, slot, load->offset).name;
    if (name != NULL)
        buffer_append_text(analysis->text, name);
    else if (unchanged && slot == 0 && !method_is_static(method))
        buffer_append_text(analysis->text, "this");
    else if (unchanged && parameter_in(method, slot) != 0)
        buffer_printf(analysis->text, "<parameter%u>", parameter_in(method, slot));
    else
        buffer_printf(analysis->text, "<local%u>", slot);
}

/* The instruction that pushed what lies `below` slots under the top of the stack at `offset`. */
static bool find_source(const Analysis *analysis, uint32_t offset, unsigned below, DecodedBytecode *source) {
    const State *state = analysis->states[offset];
    return state != NULL && below < state->depth && decode(analysis, state->sources[state->depth - 1 - below], source);
}

/* Prints that operand as source code. False, having printed nothing, if it is not a kind that messages show. */
static bool print_operand(Analysis *analysis, uint32_t offset, unsigned below, int detail) {
    Buffer *text = analysis->text;
    DecodedBytecode source;
    if (detail <= 0 || !find_source(analysis, offset, below, &source))
        return false;
    switch (source.opcode) {
    case BC_ILOAD:
    case BC_ALOAD: print_local(analysis, &source, analysis->states[offset]); return true;
    case BC_ACONST_NULL: buffer_append_text(text, "null"); return true;
    case BC_SIPUSH: buffer_printf(text, "%d", source.value); return true;
    case BC_IALOAD:
    case BC_AALOAD:
        if (!print_operand(analysis, source.offset, 1, detail - 1))
            buffer_append_text(text, "<array>");
        buffer_append_char(text, '[');
        if (++analysis->index_count > NESTING_LIMIT || !print_operand(analysis, source.offset, 0, detail))
            buffer_append_text(text, "...");
        buffer_append_char(text, ']');
        return true;
    case BC_GETSTATIC:
        print_class(text, constant_member(analysis->file, source.index).owner);
        buffer_printf(text, ".%s", constant_member(analysis->file, source.index).name);
        return true;
    case BC_GETFIELD:
        if (print_operand(analysis, source.offset, 0, detail - 1))
            buffer_append_char(text, '.');
        buffer_append_text(text, constant_member(analysis->file, source.index).name);
        return true;
    default:
        if (is_invoke(source.opcode))
            print_method(text, constant_member(analysis->file, source.index));
        return is_invoke(source.opcode);
    }
}

static bool print_action(Buffer *text, const ClassFile *file, const DecodedBytecode *code) {
    static const char *const elements[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    switch (code->opcode) {
    case BC_IALOAD ... BC_SALOAD:
        buffer_printf(text, "Cannot load from %s array", elements[code->opcode - BC_IALOAD]);
        return true;
    case BC_IASTORE ... BC_SASTORE:
        buffer_printf(text, "Cannot store to %s array", elements[code->opcode - BC_IASTORE]);
        return true;
    case BC_ARRAYLENGTH: buffer_append_text(text, "Cannot read the array length"); return true;
    case BC_ATHROW: buffer_append_text(text, "Cannot throw exception"); return true;
    case BC_MONITORENTER: buffer_append_text(text, "Cannot enter synchronized block"); return true;
    case BC_MONITOREXIT: buffer_append_text(text, "Cannot exit synchronized block"); return true;
    case BC_GETFIELD:
    case BC_PUTFIELD:
        buffer_printf(text, "Cannot %s field \"%s\"", code->opcode == BC_GETFIELD ? "read" : "assign",
                      constant_member(file, code->index).name);
        return true;
    case BC_INVOKEVIRTUAL:
    case BC_INVOKESPECIAL:
    case BC_INVOKEINTERFACE:
        if (constant_member(file, code->index).name[0] == '<') /* `new NullPointerException()` */
            return false;
        buffer_append_text(text, "Cannot invoke \"");
        print_method(text, constant_member(file, code->index));
        buffer_append_char(text, '"');
        return true;
    default: return false;
    }
}

bool null_message_describe(Buffer *text, const Method *method, int bytecode_offset) {
    Analysis analysis = {.method = method, .file = method->class->file, .text = text};
    DecodedBytecode code, source;
    if (!decode(&analysis, bytecode_offset, &code) || !print_action(text, analysis.file, &code))
        return false;
    analyze(&analysis, code.offset);
    unsigned below = bytecode_popped_positions(analysis.file, &code) - 1; /* The null is always the deepest operand. */
    if (find_source(&analysis, code.offset, below, &source)) {
        size_t action_end = text->length;
        buffer_append_text(text, is_invoke(source.opcode) ? " because the return value of \"" : " because \"");
        if (print_operand(&analysis, code.offset, below, DETAIL_LIMIT))
            buffer_append_text(text, "\" is null");
        else
            buffer_truncate(text, action_end);
    }
    arena_free(&analysis.arena);
    return true;
}
