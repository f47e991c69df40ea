/* runtime-lib/invoke/member_name.h: java.lang.invoke.MemberName, by which a method handle names its target.
 * Once resolved, its injected `vm_target` is the Method * or Field *, and its `clazz` keeps that loaded. */
#pragma once

#include "vm/classes/class.h"

/* Resolves `member` to `method`, named through the class `named`. `exact` asks for no selection on the receiver. */
void member_name_set_method(Thread *self, Object *member, Method *method, Class *named, bool exact);

Method *member_name_method(const Object *member);
int32_t member_name_method_flags(const Method *method); /* All but the reference kind. */
