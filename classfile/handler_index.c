#include "classfile/handler_index.h"

enum { STRETCH = 512 };

HandlerIndex handler_index_make(Arena *arena, const MethodInfo *method) {
    HandlerIndex index = {arena_allocate(arena, (method->code_length / STRETCH + 1) * sizeof(HandlerLink *)),
                          arena_allocate(arena, method->code_length), 0};
    for (unsigned i = 0; i < method->handler_count; i++) {
        ExceptionEntry entry = method_info_handler(method, i);
        index.starts[entry.start] = true;
        for (int stretch = entry.start / STRETCH; stretch <= (entry.end - 1) / STRETCH; stretch++) {
            HandlerLink *link = arena_allocate(arena, sizeof *link);
            *link = (HandlerLink){index.stretches[stretch], entry};
            index.stretches[stretch] = link;
            index.link_count++;
        }
    }
    return index;
}

const HandlerLink *handler_index_near(const HandlerIndex *index, uint32_t offset) {
    return index->stretches[offset / STRETCH];
}
