/* vm/verify/verifier.h: proves that a class's code is type-safe (JVMS 4.9, 4.10), before any of it runs.
 * It knows other classes only through a VerifierEnvironment, so it can be tested and fuzzed without a VM.
 * It holds no lock and no global state: a callback may run Java code, which may verify other classes. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/classfile.h"

/* A class is an opaque handle, which must stay valid during verify_class. None is ever an array class. */
typedef struct {
    void *context;
    void *current; /* The class being verified. Its superclasses are loaded. */
    /* Loads a class, without linking it, through the loader of `current`. NULL leaves an exception pending. */
    void *(*load)(void *context, Symbol name);
    void *(*superclass)(void *context, void *class); /* NULL for java/lang/Object. */
    /* Gives the class's name, whether it is an interface, and which of its members are protected. */
    const ClassFile *(*classfile)(void *context, void *class);
    bool (*same_package)(void *context, void *class, void *other); /* The same loader and package name? */
    /* Told of each jsr, in a sound method, whose subroutine never returns. What follows one may be dead, and dead code
     * is not verified in such a method. May be NULL. */
    void (*note_endless_call)(void *context, const uint8_t *jsr);
} VerifierEnvironment;

/* On failure `message` holds the text of an error, or stays empty if `load` failed: then its exception stands. */
bool verify_class(const ClassFile *file, const VerifierEnvironment *environment, Buffer *message);
const char *verify_exception_for(const char *message); /* The class of that error. */
