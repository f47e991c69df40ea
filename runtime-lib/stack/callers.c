/* Natives that ask who is calling: for caller-sensitive methods and the security manager. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/stack.h"
#include <string.h>

/* A frame that only passes a call on, for reflection or a method handle. */
static bool is_go_between(const Method *method) {
    static KnownClass reflected_method = {.name = "java/lang/reflect/Method"};
    static KnownClass accessor = {.name = "jdk/internal/reflect/MethodAccessorImpl"};
    return method_is_annotated(method, ANNOTATION_LAMBDA_FORM_COMPILED) ||
           (method->class == known_class(&reflected_method) && strcmp(method->name, "invoke") == 0) ||
           class_is_subtype(method->class, known_class(&accessor));
}

static Frame real_caller(Frame frame) {
    do
        frame = stack_caller(frame);
    while (frame.method != NULL && is_go_between(frame.method));
    return frame;
}

static Object *Reflection_getCallerClass(Thread *self) {
    Frame sensitive = stack_caller(stack_top(self));
    const Method *caller = sensitive.method != NULL ? real_caller(sensitive).method : NULL;
    return caller != NULL ? class_mirror(self, caller->class) : NULL;
}

static Array *SecurityManager_getClassContext(Thread *self, Object *manager) {
    Buffer classes = {0};
    for (Frame frame = stack_top(self); frame.method != NULL; frame = real_caller(frame))
        if (!(frame.method->access & ACC_NATIVE))
            buffer_append(&classes, &frame.method->class, sizeof(Class *));
    Array *context = mirrors_new(self, (Class **)classes.data, classes.length / sizeof(Class *));
    buffer_free(&classes);
    return context;
}

/* The local variables of AccessController.executePrivileged, which keeps them live while its action runs. */
enum { PRIVILEGED_CONTEXT = 1, PRIVILEGED_CALLER = 2 };

/* Counts the protection domains on the stack, without immediate repeats, and stores them unless `domains` is NULL.
 * Ends at the innermost doPrivileged, and gives that frame, if any, in `last`. Reaches no safepoint. */
static int32_t collect_domains(const Thread *self, Object **domains, Frame *last) {
    static KnownClass controller = {.name = "java/security/AccessController"};
    int32_t count = 0;
    const Object *previous = NULL;
    for (*last = stack_top(self); last->method != NULL; *last = stack_caller(*last)) {
        const Class *class = last->method->class;
        bool privileged = class == known_class(&controller) && strcmp(last->method->name, "executePrivileged") == 0;
        const Object *caller = privileged ? last->slots[PRIVILEGED_CALLER].ref : NULL;
        Object *domain = class_protection_domain(caller != NULL ? mirror_class(caller) : class);
        if (domain != NULL && domain != previous) {
            if (domains != NULL)
                domains[count] = domain;
            count++;
            previous = domain;
        }
        if (privileged)
            break;
    }
    return count;
}

/* Null means that privileged system code alone is asking. */
static Object *AccessController_getStackAccessControlContext(Thread *self) {
    static KnownClass domain_class = {.name = "java/security/ProtectionDomain"};
    static KnownClass context_class = {.name = "java/security/AccessControlContext"};
    Frame last;
    int32_t count = collect_domains(self, NULL, &last);
    bool privileged = last.method != NULL;
    if (count == 0 && privileged && last.slots[PRIVILEGED_CONTEXT].ref == NULL)
        return NULL;
    Object *context = object_new_known(self, &context_class);
    if (context == NULL)
        return NULL;
    KEEP(self, context);
    Array *domains = count > 0 ? array_new_of(self, known_class(&domain_class), count) : NULL;
    if (domains != NULL)
        collect_domains(self, array_references(domains), &last);
    bool filled =
        fill_field(self, &context, "context", domains) &&
        fill_field(self, &context, "privilegedContext", privileged ? last.slots[PRIVILEGED_CONTEXT].ref : NULL) &&
        fill_int_field(&context, "isPrivileged", privileged) && fill_int_field(&context, "isAuthorized", true);
    return filled ? context : NULL;
}

static Object *AccessController_getInheritedAccessControlContext(Thread *self) {
    static KnownField inherited = {.class = "java/lang/Thread", .name = "inheritedAccessControlContext"};
    return field_get(self->current, &inherited).ref;
}

NATIVES(Reflection_natives, "jdk/internal/reflect/Reflection", {"getCallerClass", NULL, Reflection_getCallerClass});
NATIVES(SecurityManager_natives, "java/lang/SecurityManager",
        {"getClassContext", NULL, SecurityManager_getClassContext});
NATIVES(AccessController_natives, "java/security/AccessController", {"ensureMaterializedForStackWalk", NULL, NULL},
        {"getStackAccessControlContext", NULL, AccessController_getStackAccessControlContext},
        {"getInheritedAccessControlContext", NULL, AccessController_getInheritedAccessControlContext});
