/* runtime-lib/lang/assertions.h: which classes run their `assert` statements. Set before the VM starts. */
#pragma once

#include <stdbool.h>

/* `scope` is as after "-ea:": a class's name, or a package's followed by "...". NULL means all but the JDK's classes.
 */
void assertions_set(const char *scope, bool enabled);
void assertions_set_system(bool enabled);
