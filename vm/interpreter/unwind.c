#include "vm/interpreter/unwind.h"

#include "threads/event.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/interpreter/entry.h"
#include "vm/threading/locking.h"

/* If the class to catch cannot be resolved, that error takes the exception's place. */
static bool catches(Thread *self, Class *owner, uint16_t catch_type) {
    if (catch_type == 0)
        return true;
    Object *exception = exception_take(self);
    KEEP(self, exception);
    Class *class = resolve_class(self, owner, catch_type);
    if (class == NULL)
        return false;
    self->exception = exception;
    return class_is_subtype(exception->class, class);
}

static const Instruction *find_handler(Thread *self, const Code *code) {
    const MethodInfo *info = code->method->info;
    const Origin *origin = code_origin(code, self->ip);
    if (origin->traits & AT_ENTRY)
        return NULL;
    for (unsigned index = 0; index < info->handler_count; index++) {
        ExceptionEntry entry = method_info_handler(info, index);
        if (origin->bytecode_offset >= entry.start && origin->bytecode_offset < entry.end &&
            catches(self, code->method->class, entry.catch_type))
            return &code->instructions[code->catch_targets[index]];
    }
    return NULL;
}

void unwind(Thread *self) {
    while (!frame_is_entry(self->frame)) {
        Slot *frame = self->frame;
        const Code *code = frame[HEADER_CODE].code;
        const Instruction *handler = find_handler(self, code);
        event_emit(EVENT_THROW, (Event){.subject = self->exception, .value = handler != NULL});
        if (handler != NULL) {
            frame[code->stack_start] = slot_ref(exception_take(self));
            self->ip = handler;
            return;
        }
        if (code_holds_lock(code, self->ip))
            object_unlock(self, frame[code->lock_slot].ref);
        self->ip = frame[HEADER_CALL_SITE].ip;
        self->frame = frame - self->ip->frame_size;
    }
    self->ip++; /* Past the entry frame's call site: back to C, or to the end of a continuation. */
}
