#include "vm/interpreter/rewrite.h"

#include "classfile/table.h"
#include "threads/event.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/superinstructions.h"
#include "vm/options.h"

LeafLock rewrite_lock;

static bool wants_null_check(const Code *code, const Instruction *ip) {
    return vm_options.explicit_null_checks && (code_origin(code, ip)->traits & CHECKS_NULL);
}

/* An instruction that is not linked yet makes its own test, since a linkage error comes first. */
static void check_for_null(Thread *self) {
    if (self->frame[self->ip->left].ref == NULL && instruction_handler(self->ip) != op_link)
        throw_null_pointer(self);
}

static HookClient clients[HOOK_COUNT] = {[HOOK_NULL_CHECK] = {wants_null_check, check_for_null}};
static bool any_installed;

HANDLER(op_hooked) {
    Code *code = frame[HEADER_CODE].code;
    unsigned hooks = __atomic_load_n(&code_origin(code, ip)->hooks, __ATOMIC_RELAXED);
    save_state(ip, frame, self);
    for (Hook hook = 0; hook < HOOK_COUNT && self->exception == NULL; hook++)
        if (hooks & 1U << hook)
            clients[hook].run(self);
    if (self->exception != NULL)
        return resume(self);
    return run_saved(self, instruction_handler(ip));
}

uint16_t opcode_of(Handler handler) {
    static Table positions;
    if (positions.count == 0)
        for (const Opcode *opcode = opcodes; opcode < opcodes_end; opcode++)
            table_put(&positions, opcode->handler, (void *)opcode);
    return (uint16_t)((const Opcode *)table_get(&positions, handler) - opcodes);
}

static void choose_handler(Code *code, uint32_t index) {
    Handler handler = code->origins[index].hooks != 0 ? op_hooked : superinstruction_at(code, index);
    atomic_store_explicit(&code->instructions[index].handler, handler, memory_order_release);
}

/* A change to one instruction can make or break a superinstruction that starts before it. */
static void choose_handlers_up_to(Code *code, const Instruction *ip) {
    uint32_t index = (uint32_t)(ip - code->instructions);
    choose_handler(code, index);
    for (uint32_t back = 1;
         back < LONGEST_SUPERINSTRUCTION && back <= index && instruction_handler(ip - back) != op_link; back++)
        choose_handler(code, index - back);
}

void instruction_rewrite(Code *code, const Instruction *ip, Handler handler) {
    atomic_store_explicit(&((Instruction *)ip)->opcode, opcode_of(handler), memory_order_release);
    choose_handlers_up_to(code, ip);
}

/* Under rewrite_lock. */
static void add_hook(Code *code, const Instruction *ip, Hook hook) {
    __atomic_fetch_or(&code_origin(code, ip)->hooks, 1U << hook, __ATOMIC_RELAXED);
    choose_handlers_up_to(code, ip);
}

static void add_wanted_hooks(Code *code, Hook hook) {
    for (const Instruction *ip = code->instructions; ip < code->instructions + code->instruction_count; ip++)
        if (clients[hook].wants(code, ip))
            add_hook(code, ip, hook);
}

void hook_install(Hook hook, HookClient client) {
    leaf_lock(&rewrite_lock);
    clients[hook] = client;
    any_installed = true;
    for (Loader *loader = &boot_loader; loader != NULL; loader = loader->next)
        for (Class *class = loader->classes; class != NULL; class = class->next)
            for (Method *method = class->methods; method < class->methods + class->method_count; method++)
                if (method->code != NULL)
                    add_wanted_hooks(method->code, hook);
    leaf_unlock(&rewrite_lock);
}

static void number_instructions(Code *code) {
    uint16_t unlinked = opcode_of(op_link); /* As about half of them are. */
    for (uint32_t index = code->instruction_count; index-- > 0;) {
        Handler handler = code->instructions[index].handler;
        atomic_init(&code->instructions[index].opcode, handler == op_link ? unlinked : opcode_of(handler));
        if (handler != op_link)
            choose_handler(code, index);
    }
}

Code *code_publish(Code *code) {
    Method *method = code->method;
    leaf_lock(&rewrite_lock);
    if (method->code == NULL) {
        number_instructions(code);
        for (Hook hook = 0; hook < HOOK_COUNT && (any_installed || vm_options.explicit_null_checks); hook++)
            if (clients[hook].wants != NULL)
                add_wanted_hooks(code, hook);
        atomic_store_explicit(&method->code, code, memory_order_release);
    }
    leaf_unlock(&rewrite_lock);
    return method->code;
}

/* A signal costs microseconds, and a site that has met one null will meet more. So it gets an explicit check. */
SLOW_PATH void op_trapped(PARAMETERS) {
    save_state(ip, frame, self);
    if (TRAPS_AVAILABLE && (code_origin(frame[HEADER_CODE].code, ip)->traits & CHECKS_NULL)) {
        event_emit(EVENT_TRAP, (Event){.text = "SIGSEGV on null; this site now tests for it"});
        leaf_lock(&rewrite_lock);
        add_hook(frame[HEADER_CODE].code, ip, HOOK_NULL_CHECK);
        leaf_unlock(&rewrite_lock);
    }
    throw_null_pointer(self);
    return resume(self);
}
