/* classfile/handler_index.h: a method's exception table, filed by stretch of code. A pass over the code then looks only
 * at the entries that are near each instruction, however many there are. */
#pragma once

#include "classfile/classfile.h"

typedef struct HandlerLink {
    struct HandlerLink *next;
    ExceptionEntry entry;
} HandlerLink;

typedef struct {
    HandlerLink **stretches;
    bool *starts; /* By offset: a range starts here. */
    size_t link_count;
} HandlerIndex;

HandlerIndex handler_index_make(Arena *arena, const MethodInfo *method);
/* A list that has every entry whose range holds `offset`, among others. */
const HandlerLink *handler_index_near(const HandlerIndex *index, uint32_t offset);
