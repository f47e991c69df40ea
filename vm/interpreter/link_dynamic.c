/* vm/interpreter/link_dynamic.c: call sites whose target the library chooses: invokedynamic, and the methods of
 * MethodHandle and VarHandle that take any descriptor. */
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/opcodes.h"
#include "vm/library.h"
#include "vm/translator/translator.h"

#include <string.h>

static Linkage link_target(Thread *self, const Site *site, CallTarget target) {
    Loader *home = site->user->class->home;
    Object **appendix = target.appendix != NULL ? loader_new_root(home, target.appendix) : NULL;
    if (target.method == NULL)
        return (Linkage){.handler = op_load_cell, .operand = slot_ref(appendix)};
    Code *code = class_initialize(self, target.method->class) ? method_code(self, target.method) : NULL;
    if (code == NULL)
        return (Linkage){0};
    int count = target.method->argument_count;
    if (appendix == NULL)
        return (Linkage){.handler = (site->checks_null ? special_calls : static_calls)[arity_of(count)],
                         .operand = {.code = code}};
    AppendedCall call = {code, appendix, site->checks_null};
    return (Linkage){.handler = op_invoke_appended,
                     .operand = slot_ref(arena_copy(&home->arena, &call, sizeof call)),
                     .number = count - 1};
}

/* A call site that failed to link fails in the same way for ever (JVMS 5.4.3). */
HANDLER(op_link_failed) {
    save_state(ip, frame, self);
    self->exception = *(Object **)ip->operand.address;
    return resume(self);
}

Linkage link_dynamic_call(Thread *self, const Site *site) {
    CallTarget target = library.link_call_site(self, site->user->class, (uint16_t)site->bytecode.index);
    if (self->exception == NULL)
        return link_target(self, site, target);
    if (!exception_is(self->exception, "java/lang/LinkageError"))
        return (Linkage){0};
    return (Linkage){.handler = op_link_failed,
                     .operand = slot_ref(loader_new_root(site->user->class->home, exception_take(self)))};
}

static void find_handle_offsets(void) {
    static KnownField form = {.class = "java/lang/invoke/MethodHandle", .name = "form"};
    static KnownField entry = {.class = "java/lang/invoke/LambdaForm", .name = "vmentry"};
    static KnownField target = {.class = "java/lang/invoke/MemberName", .name = "vm_target"};
    handle_offsets =
        (HandleOffsets){known_field(&form)->offset, known_field(&entry)->offset, known_field(&target)->offset};
}

static Handler primitive_handler(const char *name) {
    if (strcmp(name, "invokeBasic") == 0)
        return op_invoke_basic;
    if (strcmp(name, "linkToStatic") == 0 || strcmp(name, "linkToSpecial") == 0)
        return op_link_to_method;
    if (strcmp(name, "linkToVirtual") == 0 || strcmp(name, "linkToInterface") == 0)
        return op_link_to_selected;
    return NULL;
}

Linkage link_polymorphic_call(Thread *self, const Site *site, Method *method) {
    Class *caller = site->user->class;
    Handler primitive = primitive_handler(method->name);
    if (primitive != NULL) {
        find_handle_offsets();
        Symbol descriptor = constant_member(caller->file, site->bytecode.index).descriptor;
        return (Linkage){.handler = primitive,
                         .number = (int32_t)descriptor_parameter_count(descriptor) + site->checks_null};
    }
    CallTarget target = library.link_polymorphic(self, caller, (uint16_t)site->bytecode.index, method);
    if (self->exception != NULL || site_meets_null(self, site))
        return (Linkage){0};
    return link_target(self, site, target);
}
