/* vm/observe/output.h: a file that the program's result does not depend on. The first write that fails is reported on
 * stderr, and the rest do nothing. It has no buffer and no lock. */
#pragma once

#include "classfile/buffer.h"
#include <stdbool.h>

typedef struct {
    const char *role, *path; /* For the report: "trace", "run.txt". */
    int descriptor;
    bool failed;
} Output;

bool output_open(Output *output, const char *role, const char *path); /* NULL is stderr. False, with errno. */
void output_write(Output *output, const Buffer *text);
