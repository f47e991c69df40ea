#include "vm/interpreter/stack.h"

#include "classfile/bytecode.h"
#include "vm/fibers/continuation.h"
#include "vm/interpreter/entry.h"
#include "vm/translator/reference_map.h"

static Slot *caller_of(Slot *slots) {
    return frame_is_entry(slots) ? entry_previous(slots) : slots - slots[HEADER_CALL_SITE].ip->frame_size;
}

Frame stack_frame_at(Slot *slots, const Instruction *ip) {
    while (slots != NULL && frame_is_entry(slots)) {
        if (ip == fiber_base_instructions)
            return (Frame){0};
        ip = slots[HEADER_CALL_SITE].ip;
        slots = entry_previous(slots);
    }
    if (slots == NULL)
        return (Frame){0};
    bool called_from_c = slots[HEADER_CALL_SITE].ip == &entry_instructions[ENTRY_CALL_SITE];
    return (Frame){slots[HEADER_CODE].code->method, slots, ip, called_from_c};
}

Frame stack_top(const Thread *thread) { return stack_frame_at(thread->frame, thread->ip); }
Frame stack_caller(Frame frame) { return stack_frame_at(caller_of(frame.slots), frame.slots[HEADER_CALL_SITE].ip); }

int frame_bytecode_offset(Frame frame) { return code_origin(frame.slots[HEADER_CODE].code, frame.ip)->bytecode_offset; }

/* A compiler guards a synchronized block with a handler that starts `[astore e;] aload n; monitorexit`. Returns n, or
 * -1 for any other handler. */
static int unlocked_local(const MethodInfo *info, ExceptionEntry entry) {
    DecodedBytecode load, unlock;
    if (entry.catch_type != 0 || !bytecode_decode(info->code, info->code_length, entry.handler, &load) ||
        (load.opcode == BC_ASTORE && !bytecode_decode(info->code, info->code_length, load.next, &load)))
        return -1;
    bool unlocks = load.opcode == BC_ALOAD && bytecode_decode(info->code, info->code_length, load.next, &unlock) &&
                   unlock.opcode == BC_MONITOREXIT;
    return unlocks ? (int)load.index : -1;
}

size_t frame_locked_objects(Frame frame, Object **objects, size_t capacity) {
    const Code *code = frame.slots[HEADER_CODE].code;
    const MethodInfo *info = frame.method->info;
    const Origin *origin = code_origin(code, frame.ip);
    size_t count = 0;
    for (unsigned index = 0; code->uses_monitors && index < info->handler_count && count < capacity; index++) {
        ExceptionEntry entry = method_info_handler(info, index);
        bool covers = origin->bytecode_offset >= entry.start && origin->bytecode_offset < entry.end;
        int local = covers && !(origin->traits & AT_ENTRY) ? unlocked_local(info, entry) : -1;
        if (local >= 0)
            objects[count++] = frame.slots[code_local_slot(code, (uint32_t)local, true)].ref;
    }
    if (code_holds_lock(code, frame.ip) && count < capacity)
        objects[count++] = frame.slots[code->lock_slot].ref;
    return count;
}

void stack_visit_frames(Slot *slots, const Instruction *ip, RootVisitor visit, void (*keep)(Class *)) {
    for (; slots != NULL; ip = slots[HEADER_CALL_SITE].ip, slots = caller_of(slots)) {
        Code *code = slots[HEADER_CODE].code;
        Method *method = code != NULL ? code->method : entry_pending(slots);
        if (code != NULL)
            reference_map_visit(code, ip, slots, visit);
        else if (method != NULL)
            reference_map_visit_arguments(method, slots + ENTRY_FRAME_SIZE, visit);
        if (method != NULL && keep != NULL)
            keep(method->class);
    }
}

void stack_visit_roots(Thread *thread, RootVisitor visit, void (*keep)(Class *)) {
    stack_visit_frames(thread->frame, thread->ip, visit, keep);
}
