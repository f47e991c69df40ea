/* runtime-lib/boot_classes.h: where the boot loader finds the bytes of a class. It looks in this order:
 *  1. the classes that are embedded in the executable, which belong to java.base;
 *  2. the --patch-module paths and then the module image, for the modules that Java has given to the boot loader;
 *  3. the path of -Xbootclasspath/a, whose classes belong to its unnamed module. */
#pragma once

#include "classfile/reader.h"
#include "vm/library.h"

void boot_classes_open(void); /* At first java.base is the only module. */
void boot_classes_add_module(Symbol name);
bool boot_classes_find(Symbol name, BootClassSource *source);

/* The folder or jar of -Xbootclasspath/a that has the class, or NULL. */
const char *boot_classes_appended_location(Symbol name);

Span boot_classes_image(void); /* The whole module image. */
