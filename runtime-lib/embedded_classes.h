/* runtime-lib/embedded_classes.h: the classes of runtime-lib/java, which the build compiles into the executable.
 * They are members of java.base, and the boot loader looks here before it looks in the JDK. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* Such as "java/lang/Shutdown". */
    const uint8_t *bytes;
    size_t length;
} EmbeddedClass;

extern const EmbeddedClass embedded_classes[]; /* Ends with a NULL name. */
