/* classfile/jar.h: reads a jar that is in memory, for the boot loader, which can run no Java code. The JDK's libzip
 * would do, but it never returns from some damaged entries. Any number of threads may read at once. */
#pragma once

#include "classfile/reader.h"
#include "classfile/table.h"

typedef struct {
    Span bytes;    /* From the first entry on. */
    Table entries; /* From a name's Symbol to its record in the central directory. */
} Jar;

bool jar_open(Jar *jar, Span file);
/* Returns memory from malloc; none if the entry is absent or damaged. */
Span jar_read(const Jar *jar, const char *name);
