/* vm/observe/filter.h: which code the user wants to see. A filter is a list of shell patterns, separated by commas.
 * Each names a class, with or without its package, and perhaps a method: "Main", "Main.run", "java.util.*". A class
 * stands for its nested classes too. The NULL filter selects the program's own code: all that is not the JDK's. */
#pragma once

#include "vm/interpreter/stack.h"

bool filter_selects_class(const char *filter, const Class *class);
bool filter_selects(const char *filter, const Method *method);

/* The innermost frame that is selected, among the top few dozen. Its method is NULL if there is none. */
Frame filter_find_frame(const char *filter, Frame top);
