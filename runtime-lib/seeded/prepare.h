/* runtime-lib/seeded/prepare.h: does once, before the seeds part ways, the work that each run would repeat. */
#pragma once

#include "vm/classes/class.h"

/* Loads and verifies the classes that the program names, and warms the parts of the library that they use. It
 * initialises none of the program's classes, and leaves each error for the run to meet. */
void prepare_program(Thread *self, Class *main_class);

/* The library methods that a run has called, as text. Whether the boot loader has parsed a class or translated a
 * method makes no difference to a run, so later runs may be spared it. */
void prepare_list_methods(char *list, size_t capacity);
void prepare_listed_methods(Thread *self, char *list); /* Destroys the list. */
