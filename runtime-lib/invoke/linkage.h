/* runtime-lib/invoke/linkage.h: the parts of resolution that need java.lang.invoke (JVMS 5.4.3.5 and 5.4.3.6).
 * These fill the entries of the same names in vm/library.h. They remember nothing: their callers do. */
#pragma once

#include "vm/library.h"

Slot linkage_resolve_constant(Thread *self, Class *caller, uint16_t index);
CallTarget linkage_link_call_site(Thread *self, Class *caller, uint16_t index);
CallTarget linkage_link_polymorphic(Thread *self, Class *caller, uint16_t index, Method *method);
