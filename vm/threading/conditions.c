#include "vm/threading/conditions.h"

#include "vm/classes/loader.h"
#include <string.h>

enum { STATUS_AWAITS_SIGNAL = 2 }; /* The library's COND. */

/* Both of the library's queued synchronizers have a ConditionObject and a ConditionNode, with the same fields. */
static bool is_nested_class(const Class *class, const char *name) {
    const char *dollar = strchr(class->name, '$');
    return class->loader == &boot_loader && dollar != NULL && strcmp(dollar + 1, name) == 0;
}

static bool is_signalled(const Object *node) {
    const Field *status = class_find_field(node->class, symbol_intern("status"), symbol_intern("I"));
    return !(value_load(field_address(node, status), 'I').i & STATUS_AWAITS_SIGNAL);
}

Object *condition_awaited_lock(const Object *blocker, Frame top) {
    if (blocker == NULL || !is_nested_class(blocker->class, "ConditionObject"))
        return NULL;
    for (Frame frame = top; frame.method != NULL && frame.method->class->loader == &boot_loader;
         frame = stack_caller(frame)) {
        if (is_nested_class(frame.method->class, "ConditionNode")) {
            const Field *outer = class_declared_field(blocker->class, symbol_intern("this$0"), NULL);
            return is_signalled(frame.slots[0].ref) ? value_load(field_address(blocker, outer), 'L').ref : NULL;
        }
    }
    return NULL;
}
