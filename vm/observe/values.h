/* vm/observe/values.h: Java values as short text. An object moves, and asking for its identity hash would change the
 * program's, so each is numbered when it is first shown and keeps that number for life: Account#3. */
#pragma once

#include "classfile/buffer.h"
#include "vm/object.h"

void values_start(void);

/* These need guest mode, and reach no safepoint. */
void values_print_object(Buffer *text, const Object *object);
void values_print(Buffer *text, char kind, Slot value); /* A descriptor's first letter, or 'A' for a reference. */
