/* vm/schedule/steps.h: turns the running of bytecode into the steps of a seeded schedule (threads/seeded/schedule.h).
 *  1. It needs --plain, where each access is one instruction and Unsafe's atomics are native methods.
 *  2. A thread may be switched before it uses a shared object or a static field that can change, and before a native
 *     method that other threads can notice. Every loop takes steps too, so that it starves nobody.
 *  3. Nothing here depends on an address or on what has been linked, so a seed means the same in every process. */
#pragma once

#include "vm/interpreter/stack.h"

/* Sets the hooks, which do nothing until schedule_start. `uncaught` is told of each exception that ends a thread,
 * before its handler is and perhaps twice. It must reach no safepoint. */
void steps_install(void (*uncaught)(Thread *self, Object *exception));

/* The program is all code but the JDK's own and what is generated for lambdas and method handles. */
bool method_is_in_program(const Method *method);
