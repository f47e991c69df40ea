/* vm/interpreter/link_call.c: how a call site is linked. One with a single possible target calls it directly. Any
 * other starts as an inline cache for the first receiver's class, and becomes a VirtualCall on a miss. */
#include "classfile/constants.h"
#include "vm/classes/dispatch.h"
#include "vm/classes/loader.h"
#include "vm/classes/resolve.h"
#include "vm/interpreter/invoke.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/rewrite.h"
#include "vm/library.h"
#include "vm/options.h"
#include "vm/translator/translator.h"

static Method *site_method(Thread *self, const Site *site) {
    return resolve_method(self, site->user, (uint16_t)site->bytecode.index, site->bytecode.opcode);
}

/* The class through which a resolved site names its method. */
static const Class *site_class(Thread *self, const Site *site) {
    Class *caller = site->user->class;
    return resolve_class(self, caller, constant_member(caller->file, site->bytecode.index).owner_index);
}

static Linkage link_intrinsic(const Site *site, const Method *method) {
    Intrinsic intrinsic = library.find_intrinsic(method);
    Linkage link = {.handler = forms_choose(intrinsic.forms, site->form),
                    .operand = intrinsic.operand,
                    .number = method->argument_count};
    if (intrinsic.leaf != NULL) {
        link.handler = site->checks_null ? op_invoke_instance_leaf : op_invoke_leaf;
        link.operand = slot_ref(intrinsic.leaf);
    }
    return link;
}

static Linkage link_direct(Thread *self, const Site *site, Method *method) {
    Linkage link = {0};
    if (!vm_options.plain)
        link = link_intrinsic(site, method);
    if (!vm_options.plain && link.handler == NULL)
        link = link_trivial_call(self, method, site->form, false);
    if (link.handler == NULL) {
        Code *code = method_code(self, method);
        bool never_null = method_is_static(method) || method->name[0] == '<';
        const Handler *calls = never_null ? static_calls : special_calls;
        link = (Linkage){.handler = code != NULL ? calls[arity_of(method->argument_count)] : NULL,
                         .operand = {.code = code}};
    }
    link.needs = method_is_static(method) ? method->class : NULL;
    return link;
}

Code *link_select(Thread *self, Class *receiver, Method *declared) {
    Code *code = dispatch_cached(receiver, declared);
    if (code != NULL)
        return code;
    Method *selected = dispatch_select(self, receiver, declared);
    code = selected != NULL ? method_code(self, selected) : NULL;
    if (code != NULL)
        dispatch_remember(receiver, declared, code);
    return code;
}

static Linkage link_cache(Thread *self, const Site *site, Method *declared) {
    Class *receiver = self->frame[self->ip->left].ref->class;
    const Class *named = site_class(self, site);
    Method *selected =
        dispatch_check_interface(self, receiver, named) ? dispatch_select(self, receiver, declared) : NULL;
    if (selected == NULL)
        return (Linkage){0};
    Linkage link = vm_options.plain ? (Linkage){0} : link_trivial_call(self, selected, site->form, true);
    if (link.handler == NULL) {
        Code *code = method_code(self, selected);
        link = (Linkage){.handler = code != NULL ? cached_calls[arity_of(declared->argument_count)] : NULL,
                         .operand = {.code = code}};
    }
    link.number = (int32_t)receiver->id;
    return link;
}

Linkage link_call(Thread *self, const Site *site) {
    Method *method = site_method(self, site);
    if (method == NULL)
        return (Linkage){0};
    if (method_is_signature_polymorphic(method))
        return link_polymorphic_call(self, site, method);
    if (site_meets_null(self, site))
        return (Linkage){0};
    /* The verifier lets any object pass for an interface, so only selection can vouch for such a receiver. */
    bool direct = site->bytecode.opcode == BC_INVOKEVIRTUAL ? dispatch_is_static(method)
                                                            : site->bytecode.opcode != BC_INVOKEINTERFACE;
    return direct ? link_direct(self, site, method) : link_cache(self, site, method);
}

/* The method that the current instruction names. It has been resolved before, so this cannot fail. */
SLOW_PATH static Method *current_method(Thread *self) {
    Site site = site_at(self->frame[HEADER_CODE].code, self->ip);
    return site_method(self, &site);
}

/* Makes the real call, for an intrinsic that has declined. */
SHARED_HANDLER(op_invoke_once) {
    save_state(ip, frame, self);
    Code *code = method_code(self, current_method(self));
    if (code == NULL)
        return resume(self);
    last = LEFT;
    return enter(STATE, pass_counted_arguments(STATE), code);
}

/* See cached_operand in handlers/invoke.c for the order of these stores. Returns the site's new handler. */
SLOW_PATH static Handler retire_cache(Thread *self) {
    Code *code = self->frame[HEADER_CODE].code;
    Instruction *instruction = (Instruction *)self->ip;
    Site site = site_at(code, instruction);
    Method *declared = site_method(self, &site);
    const Class *named = site_class(self, &site);
    Handler handler = virtual_calls[arity_of(declared->argument_count)];
    leaf_lock(&rewrite_lock);
    if (instruction->number != 0) {
        VirtualCall *call = arena_allocate(&code->method->class->home->arena, sizeof *call);
        call->declared = declared;
        call->subinterface = class_is_interface(named) && named != declared->class ? named : NULL;
        __atomic_store_n(&instruction->number, 0, __ATOMIC_RELAXED);
        __atomic_store_n(&instruction->operand.address, call, __ATOMIC_RELEASE);
        instruction_rewrite(code, instruction, handler);
    }
    leaf_unlock(&rewrite_lock);
    return handler;
}

SHARED_HANDLER(op_cache_missed) {
    save_state(ip, frame, self);
    Handler handler = retire_cache(self);
    return run_saved(self, handler);
}

static void remember_receiver(VirtualCall *call, uint32_t class_id, Code *code) {
    leaf_lock(&rewrite_lock);
    for (int index = 0; index < KNOWN_RECEIVERS && call->class_ids[index] != class_id; index++)
        if (call->class_ids[index] == 0) {
            call->codes[index] = code;
            atomic_store_explicit(&call->class_ids[index], class_id, memory_order_release);
            break;
        }
    leaf_unlock(&rewrite_lock);
}

/* The receiver's dispatch table has no answer yet, or the site has room for another class. */
SHARED_HANDLER(op_select) {
    save_state(ip, frame, self);
    VirtualCall *call = ip->operand.address;
    bool implements = call->subinterface == NULL || dispatch_check_interface(self, LEFT.ref->class, call->subinterface);
    Code *code = implements ? link_select(self, LEFT.ref->class, call->declared) : NULL;
    if (code == NULL)
        return resume(self);
    remember_receiver(call, LEFT.ref->class->id, code);
    return run_saved(self, virtual_calls[arity_of(call->declared->argument_count)]);
}
