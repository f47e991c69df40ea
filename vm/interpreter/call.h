/* vm/interpreter/call.h: how C calls Java.
 * Arguments take one Slot each, the receiver first. They are copied to the guest stack before anything can collect, so
 * the caller need not keep them. Each call may throw: test self->exception. None may be pending at the start. */
#pragma once

#include "vm/classes/known.h"

/* Calls exactly this method, after initialising the class of a static one. */
Slot call_method(Thread *self, Method *method, const Slot *arguments);
/* Selects by the class of arguments[0], or throws NullPointerException. */
Slot call_virtual(Thread *self, Method *declared, const Slot *arguments);
/* Calls a static method or constructor exactly, and any other virtually. */
Slot call_known(Thread *self, KnownMethod *known, const Slot *arguments);
/* Initialises the class, allocates and constructs. `arguments` lack the receiver. */
Object *call_new(Thread *self, Method *constructor, const Slot *arguments);

/* For a native method, as its last act: when it returns, a frame of `method` takes the place of its frame. No C frame
 * stays below that call, so a fiber can unmount inside it. `method`'s class must be initialised. */
void call_instead(Thread *self, Method *method, const Slot *arguments);
