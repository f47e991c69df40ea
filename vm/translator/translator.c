/* vm/translator/translator.c: a translation from start to finish: the frame's layout, the prologue, and the Code. */
#include "vm/translator/translator.h"

#include "classfile/descriptor.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/rewrite.h"
#include "vm/library.h"
#include "vm/options.h"
#include "vm/translator/translation.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_UNCHECKED_FRAME = STACK_RESERVE_SLOTS / 8 };

static Arena *arena_of(const Translation *translation) { return &translation->method->class->home->arena; }

/* Arguments arrive one to a slot. The unused halves of longs and doubles take the slots after them. */
static void renumber_parameters(Translation *translation, uint32_t parameter_locals) {
    const Method *method = translation->method;
    uint8_t *slots = arena_allocate(arena_of(translation), parameter_locals);
    uint8_t argument = !method_is_static(method), spare = method->argument_count, local = argument;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        slots[local++] = argument++;
        if (descriptor_slots(type) == 2)
            slots[local++] = spare++;
    }
    translation->layout.parameter_slots = slots;
    translation->layout.parameter_locals = (uint16_t)parameter_locals;
}

static void lay_out_frame(Translation *translation) {
    const Method *method = translation->method;
    uint32_t parameter_locals = descriptor_parameter_slots(method->descriptor) + !method_is_static(method);
    if (parameter_locals != method->argument_count)
        renumber_parameters(translation, parameter_locals);
    uint32_t slots = translation->local_count > parameter_locals ? translation->local_count : parameter_locals;
    translation->local_count = slots;
    if (translation->has_subroutines) {
        translation->layout.reference_start = (uint16_t)slots;
        slots *= 2;
    }
    if (method->access & ACC_SYNCHRONIZED)
        translation->layout.lock_slot = (uint16_t)slots++;
    translation->stack_start = slots;
    translation->layout.stack_start = (uint16_t)slots;
}

/* See code_local_slot. */
static void move_reference_arguments(Translation *translation) {
    Instruction *clear = emit(translation, op_clear_slots, AT_ENTRY | USES_LEFT | USES_NUMBER);
    clear->left = translation->layout.reference_start;
    clear->number = (int32_t)translation->local_count;
    const Method *method = translation->method;
    const char *type = method->descriptor + 1;
    for (uint32_t local = 0, argument = 0; argument < method->argument_count; argument++) {
        bool is_receiver = argument == 0 && !method_is_static(method);
        if (is_receiver || descriptor_is_reference(type)) {
            emit_move(translation, code_local_slot(&translation->layout, local, true), (Operand){.slot = argument});
            translation->origins[translation->count - 1].traits |= AT_ENTRY;
        }
        local += is_receiver ? 1 : descriptor_slots(type);
        type = is_receiver ? type : descriptor_skip(type);
    }
}

static void emit_prologue(Translation *translation) {
    Method *method = translation->method;
    if (translation->stack_start + translation->info->max_stack > LARGEST_UNCHECKED_FRAME)
        emit(translation, op_check_stack, AT_ENTRY);
    if (method->access & ACC_SYNCHRONIZED) {
        emit(translation, op_lock_method, AT_ENTRY)->operand.class = method_is_static(method) ? method->class : NULL;
        set_result(translation, translation->layout.lock_slot, false);
        emit(translation, op_monitorenter, AT_ENTRY | USES_LEFT)->left = translation->layout.lock_slot;
        translation->layout.locked_from = (uint8_t)translation->count;
    }
    if (translation->has_subroutines)
        move_reference_arguments(translation);
    translation->just_produced = false;
}

static void emit_native_body(Translation *translation) {
    char kind = descriptor_stack_kind(&translation->method->result_kind);
    emit(translation, op_native, AT_ENTRY)->operand.method = translation->method;
    push_result(translation, kind);
    emit_return(translation, kind, AT_ENTRY);
}

/* For a static method with at most NAMED_ARGUMENTS. */
static void emit_leaf_body(Translation *translation, LeafFunction leaf) {
    char kind = descriptor_stack_kind(&translation->method->result_kind);
    Instruction *call = emit(translation, op_invoke_leaf, AT_ENTRY);
    call->right = 1;
    call->third = 2;
    call->operand.address = leaf;
    push_result(translation, kind);
    emit_return(translation, kind, AT_ENTRY);
}

static const Instruction *instruction_at(const Translation *translation, const Code *code, const Instruction *offset) {
    return &code->instructions[translation->places[(uintptr_t)offset].instruction];
}

static void aim_jumps(const Translation *translation, Code *code, Instruction *instruction, unsigned traits) {
    if (traits & USES_TARGET)
        instruction->operand.target = instruction_at(translation, code, instruction->operand.target);
    if (traits & USES_TABLE) {
        SwitchTable *table = instruction->operand.table;
        table->otherwise = instruction_at(translation, code, table->otherwise);
        for (uint32_t index = 0; index < table->count; index++)
            table->entries[index].target = instruction_at(translation, code, table->entries[index].target);
    }
}

static Code *make_code(const Translation *translation, uint16_t frame_size) {
    Arena *arena = arena_of(translation);
    uint32_t count = translation->count;
    Code *code = arena_allocate(arena, sizeof(Code) + count * sizeof(Instruction));
    *code = translation->layout;
    code->method = translation->method;
    code->instruction_count = count;
    code->frame_size = frame_size;
    code->origins = arena_copy(arena, translation->origins, count * sizeof(Origin));
    if (translation->argument_lists.length > 0)
        code->argument_lists = arena_copy(arena, translation->argument_lists.data, translation->argument_lists.length);
    memcpy(code->instructions, translation->instructions, count * sizeof(Instruction));
    for (uint32_t index = 0; index < count; index++) {
        code->instructions[index].frame_size = frame_size;
        aim_jumps(translation, code, &code->instructions[index], code->origins[index].traits);
    }
    if (translation->info->handler_count > 0) {
        uint32_t *targets = arena_allocate(arena, translation->info->handler_count * sizeof(uint32_t));
        for (unsigned index = 0; index < translation->info->handler_count; index++)
            targets[index] = translation->places[method_info_handler(translation->info, index).handler].instruction;
        code->catch_targets = targets;
    }
    return code;
}

static void throw_about(Thread *self, const char *exception, const Method *method, const char *complaint) {
    Buffer name = {0};
    method_describe(&name, method);
    throw_new(self, exception, "'%s'%s", buffer_text(&name), complaint);
    buffer_free(&name);
}

static const char *find_complaint(const Translation *translation, uint32_t frame_size) {
    if (frame_size > UINT16_MAX)
        return " needs more than 65532 slots for its locals and operand stack, which is Bobbin's limit";
    if (translation->argument_lists.length > UINT16_MAX * sizeof(uint16_t))
        return " passes more than 65535 arguments in all its calls together, which is Bobbin's limit";
    return translation->malformed ? " leaves its operand stack in a state that Bobbin cannot follow" : NULL;
}

Code *method_translate(Thread *self, Method *method) {
    if (method->access & ACC_ABSTRACT) {
        throw_about(self, "java/lang/AbstractMethodError", method, "");
        return NULL;
    }
    const MethodInfo *info = method->info;
    /* A last_slot of zero says that the first argument arrives in `last`. */
    Translation translation = {
        .method = method, .info = info, .file = method->class->file, .optimize = !vm_options.plain};
    translation.places = allocation_checked(calloc(info->code_length + 1, sizeof(Place) + sizeof(bool)));
    translation.live = (bool *)(translation.places + info->code_length + 1);
    find_labels(&translation);
    lay_out_frame(&translation);
    emit_prologue(&translation);
    Intrinsic intrinsic = library.find_intrinsic(method);
    if (intrinsic.replaces_body)
        emit_leaf_body(&translation, intrinsic.leaf);
    else if (method->access & ACC_NATIVE)
        emit_native_body(&translation);
    else
        translate_reachable_code(&translation);

    /* One slot more than the stack needs: for a caught exception, or the result of a call that has none. */
    uint32_t frame_size = translation.stack_start + translation.greatest_depth + 1 + HEADER_SLOTS;
    const char *complaint = find_complaint(&translation, frame_size);
    Code *code = complaint == NULL ? code_publish(make_code(&translation, (uint16_t)frame_size)) : NULL;
    free(translation.places);
    free(translation.instructions);
    free(translation.origins);
    buffer_free(&translation.waiting);
    buffer_free(&translation.argument_lists);
    if (code == NULL)
        throw_about(self, "java/lang/VerifyError", method, complaint);
    return code;
}
