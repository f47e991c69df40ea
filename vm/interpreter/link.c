/* vm/interpreter/link.c: the first run of an instruction that names something. Resolution is lazy (JVMS 5.4), so its
 * errors are thrown here, by the instruction that needs the name. */
#include "vm/interpreter/link.h"

#include "classfile/constants.h"
#include "vm/classes/resolve.h"
#include "vm/exceptions.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/rewrite.h"

#include <string.h>

Site site_at(const Code *code, const Instruction *ip) {
    const Origin *origin = code_origin(code, ip);
    const MethodInfo *info = code->method->info;
    Site site = {.user = code->method, .form = origin->form, .checks_null = origin->traits & CHECKS_NULL};
    bytecode_decode(info->code, info->code_length, origin->bytecode_offset, &site.bytecode);
    return site;
}

bool site_meets_null(Thread *self, const Site *site) {
    if (!site->checks_null || self->frame[self->ip->left].ref != NULL)
        return false;
    throw_null_pointer(self);
    return true;
}

static Linkage link_field_access(Thread *self, const Site *site) {
    Field *field = resolve_field(self, site->user, (uint16_t)site->bytecode.index, site->bytecode.opcode);
    if (field == NULL || site_meets_null(self, site))
        return (Linkage){0};
    Linkage link = link_field(field, site->bytecode.opcode, site->form);
    if (site->bytecode.opcode == BC_PUTFIELD)
        link.operand = self->ip->operand.constant;
    return link;
}

static Linkage link_constant(Thread *self, const Site *site) {
    const Slot *cell = resolve_constant(self, site->user->class, (uint16_t)site->bytecode.index);
    return (Linkage){.handler = cell != NULL ? op_load_cell : NULL, .operand = slot_ref(cell)};
}

static Linkage link_new(Thread *self, Class *class) {
    if (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) {
        throw_new(self, "java/lang/InstantiationError", "%s", class_java_name(class));
        return (Linkage){0};
    }
    return (Linkage){.handler = class->has_finalizer ? op_new_slow : op_new,
                     .operand = slot_ref(class),
                     .number = (int32_t) class->instance_size,
                     .needs = class};
}

static Linkage link_type_test(const Site *site, const Forms *forms, Class *class) {
    TypeTest test = class->display_index < DISPLAY_SIZE ? TEST_CLASS
                    : class_is_interface(class)         ? TEST_INTERFACE
                                                        : TEST_ANY;
    return (Linkage){
        .handler = forms_choose(forms[test], site->form), .operand = slot_ref(class), .number = class->display_index};
}

static Linkage link_class_use(Thread *self, const Site *site) {
    Class *class = resolve_class(self, site->user->class, (uint16_t)site->bytecode.index);
    if (class == NULL)
        return (Linkage){0};
    switch (site->bytecode.opcode) {
    case BC_NEW: return link_new(self, class);
    case BC_ANEWARRAY: return (Linkage){.handler = op_newarray, .operand = slot_ref(class_array_of(class))};
    case BC_MULTIANEWARRAY:
        return (Linkage){.handler = op_multianewarray, .operand = slot_ref(class), .number = site->bytecode.value};
    case BC_CHECKCAST: return link_type_test(site, checkcast_forms, class);
    default: return link_type_test(site, instanceof_forms, class);
    }
}

static Linkage link_site(Thread *self, const Site *site) {
    switch (site->bytecode.opcode) {
    case BC_LDC:
    case BC_LDC2_W: return link_constant(self, site);
    case BC_GETSTATIC ... BC_PUTFIELD: return link_field_access(self, site);
    case BC_INVOKEVIRTUAL ... BC_INVOKEINTERFACE: return link_call(self, site);
    case BC_INVOKEDYNAMIC: return link_dynamic_call(self, site);
    default: return link_class_use(self, site);
    }
}

/* While a class is being initialised, only its initialising thread may use it. So an instruction that needs the class
 * stays unlinked, to stop other threads, unless it is in the initialiser itself, which no other thread runs. */
static bool may_publish(const Linkage *link, const Method *user) {
    return link->needs == NULL || link->needs->state == CLASS_INITIALIZED ||
           (link->needs == user->class && strcmp(user->name, "<clinit>") == 0);
}

/* Of threads that race to link an instruction, the first wins and all run what it chose. */
static Handler commit(Code *code, const Instruction *ip, const Linkage *link) {
    Instruction *instruction = (Instruction *)ip;
    leaf_lock(&rewrite_lock);
    Handler handler = instruction_handler(ip);
    if (handler == op_link) {
        handler = link->handler;
        instruction->operand.constant = link->operand;
        instruction->number = link->number;
        if (link->third != 0)
            instruction->third = link->third;
        if (may_publish(link, code->method))
            instruction_rewrite(code, ip, handler);
    }
    leaf_unlock(&rewrite_lock);
    return handler;
}

/* Returns the handler that is to run the instruction now. */
SLOW_PATH static Handler link_current(Thread *self) {
    Code *code = self->frame[HEADER_CODE].code;
    Site site = site_at(code, self->ip);
    bool tests_type = site.bytecode.opcode == BC_CHECKCAST || site.bytecode.opcode == BC_INSTANCEOF;
    if (tests_type && self->frame[self->ip->left].ref == NULL)
        return op_move; /* Null needs no class, and is both the cast's result and the test's. */
    Linkage link = link_site(self, &site);
    if (self->exception != NULL || (link.needs != NULL && !class_initialize(self, link.needs)))
        return op_resume;
    return commit(code, self->ip, &link);
}

SHARED_HANDLER(op_link) {
    save_state(ip, frame, self);
    Handler handler = link_current(self);
    return run_saved(self, handler);
}
