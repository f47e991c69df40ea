/* The classes of the JDK in JAVA_HOME, as an environment for the verifier. The fuzzers use it too. */
#pragma once

#include "classfile/image.h"
#include "vm/verify/verifier.h"

Image *library_image(void);

/* Verifies `file` as a class that sees the JDK's. If `loads` is not NULL, each class asked for is added to it, with a
 * space after it. Superclasses that the JDK lacks count as absent. */
bool library_verify(const ClassFile *file, Buffer *message, Buffer *loads);
extern void (*library_note_endless_call)(void *loads, const uint8_t *jsr); /* For the VerifierEnvironment. */
