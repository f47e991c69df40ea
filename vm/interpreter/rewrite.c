#include "vm/interpreter/rewrite.h"

#include "threads/event.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"
#include "vm/options.h"

LeafLock rewrite_lock;

static bool wants_null_check(const Code *code, const Instruction *ip) {
    return vm_options.explicit_null_checks && (code_origin(code, ip)->traits & CHECKS_NULL);
}

/* An instruction that is not linked yet makes its own test, since a linkage error comes first. */
static void check_for_null(Thread *self) {
    if (self->frame[self->ip->left].ref == NULL &&
        instruction_handler(self->frame[HEADER_CODE].code, self->ip) != op_link)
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
    return run_saved(self, instruction_handler(code, ip));
}

Handler instruction_handler(const Code *code, const Instruction *ip) {
    Handler handler = atomic_load_explicit(&ip->handler, memory_order_acquire);
    if (handler == op_hooked)
        return atomic_load_explicit(&code->hooked[ip - code->instructions], memory_order_acquire);
    return handler;
}

void instruction_rewrite(Code *code, const Instruction *ip, Handler handler) {
    size_t index = (size_t)(ip - code->instructions);
    bool hooked = code->origins[index].hooks != 0;
    atomic_store_explicit(hooked ? &code->hooked[index] : &code->instructions[index].handler, handler,
                          memory_order_release);
}

/* Under rewrite_lock. */
static void add_hook(Code *code, const Instruction *ip, Hook hook) {
    size_t index = (size_t)(ip - code->instructions);
    if (code->hooked == NULL)
        code->hooked = arena_allocate(&code->method->class->loader->arena, code->instruction_count * sizeof(Handler));
    code->hooked[index] = instruction_handler(code, ip);
    __atomic_fetch_or(&code->origins[index].hooks, 1U << hook, __ATOMIC_RELAXED);
    atomic_store_explicit(&code->instructions[index].handler, op_hooked, memory_order_release);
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

Code *code_publish(Code *code) {
    Method *method = code->method;
    leaf_lock(&rewrite_lock);
    if (method->code == NULL) {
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
    Code *code = frame[HEADER_CODE].code;
    save_state(ip, frame, self);
    if (TRAPS_AVAILABLE && (code_origin(code, ip)->traits & CHECKS_NULL)) {
        leaf_lock(&rewrite_lock);
        add_hook(code, ip, HOOK_NULL_CHECK);
        leaf_unlock(&rewrite_lock);
    }
    throw_null_pointer(self);
    return resume(self);
}

extern const HandlerName __start_bobbin_handlers[], __stop_bobbin_handlers[]; /* NOLINT: the linker's names. */

const char *handler_name(Handler handler) {
    for (const HandlerName *entry = __start_bobbin_handlers; entry < __stop_bobbin_handlers; entry++)
        if (entry->handler == handler)
            return entry->name;
    return "op_unknown";
}
