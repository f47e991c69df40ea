/* vm/heap/roots.h: how the rest of the VM shows the collector its references. The collector itself knows the threads
 * and the loaders; any other table of references registers here, once. Sources run with the world stopped. */
#pragma once

#include "vm/object.h"

/* May rewrite `*root`. Ignores NULL, and any other value that lies outside the heap. Visit each root exactly once. */
typedef void (*RootVisitor)(Object **root);
typedef void (*RootSource)(RootVisitor visit);

void roots_add_strong(RootSource source);
/* Called after marking, with a visitor that stores NULL in a root whose object is dead. */
void roots_add_weak(RootSource source);
/* One C variable that holds a reference for the rest of the run. */
void roots_add_variable(Object **variable);
