/* runtime-lib/invoke/conversions.h: the conversions by which a lambda adapts values to the method that implements it.
 */
#pragma once

#include "classfile/writer.h"
#include "vm/classes/class.h"

bool conversion_is_trivial(const Class *from, const Class *to); /* The same type, or a subtype among references. */

/* By widening, boxing or unboxing; with `may_cast`, also by a cast that can fail. Neither type is void. */
bool conversion_exists(const Class *from, const Class *to, bool may_cast);

/* Writes code that converts the value on top of the stack. The conversion must exist. */
void conversion_write(ClassWriter *writer, const Class *from, const Class *to);
void conversion_write_box(ClassWriter *writer, char kind); /* Does nothing for a reference. */
