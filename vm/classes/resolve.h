/* vm/classes/resolve.h: turns constant-pool entries into classes, members and values (JVMS 5.4.3), with the access
 * checks of 5.4.4 and the loader constraints of 5.3.4. An entry is resolved once: racing threads agree on the first
 * result, and a LinkageError is thrown again at each later attempt. Nothing here initialises a class. */
#pragma once

#include "classfile/bytecode.h"
#include "vm/classes/class.h"

Class *resolve_class(Thread *self, Class *caller, uint16_t index);
/* These also make the linking checks that JVMS 6.5 lists for `bytecode` in the method `user`: static or not, writes to
 * final fields, and for invokespecial the search from the superclass. A signature-polymorphic method comes back as it
 * is declared, whatever the site's descriptor. */
Field *resolve_field(Thread *self, const Method *user, uint16_t index, Bytecode bytecode);
Method *resolve_method(Thread *self, const Method *user, uint16_t index, Bytecode bytecode);
/* Any loadable constant. The cell lives as long as `caller`; if it holds a reference, it is a root. */
const Slot *resolve_constant(Thread *self, Class *caller, uint16_t index);

/* The access rules alone. They throw IllegalAccessError. `named` is the class through which the member was named. */
bool access_check_class(Thread *self, Class *caller, Class *target);
bool access_check_member(Thread *self, Class *caller, Class *named, Class *declaring, uint16_t access, Symbol name,
                         Symbol descriptor);
