/* runtime-lib/jdk.h: the installed JDK whose class library this run uses. */
#pragma once

#include "vm/classes/known.h"

enum { JDK_TO_CLASS_VERSION = 44 }; /* JDK 17 writes class files of version 61. */

typedef struct {
    const char *home;
    const char *version; /* Such as "17.0.21"; jdk_version in natives.h is its first number. */
} Jdk;

extern Jdk jdk;

/* Takes JAVA_HOME, else the home of the `java` on PATH. Exits with a message unless that is JDK 17, 21 or 25. */
void jdk_locate(void);

void *jdk_libjava(void); /* Its dlopen handle, loaded at the first call. */

/* The constructor of java.nio.DirectByteBuffer from an address and a capacity. Pass both as longs. */
KnownMethod *jdk_direct_buffer_constructor(void);
