/* runtime-lib/threads/layout.h: how this JDK lays out and constructs a java.lang.Thread, and the first two groups. */
#pragma once

#include "vm/thread.h"

void layout_install(void); /* Fills in thread_library. */
bool layout_create_groups(Thread *self);

/* An unstarted daemon thread in the system group, for a service of the VM's own. */
Object *layout_new_system_thread(Thread *self, const char *name);
