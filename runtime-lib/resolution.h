/* runtime-lib/resolution.h: the steps of resolving a name that differ between JDKs. See vm/library.h. */
#pragma once

#include "vm/classes/class.h"

/* A security manager, in a JDK that has one, may bar the caller from a whole package. */
bool resolution_check_package_access(Thread *self, Class *caller, Class *target);
void resolution_throw_no_such_field(Thread *self, const Class *named, Symbol name, Symbol descriptor);
