/* vm/translator/reference_map.h: which slots of a frame hold references, so that the collector can be precise.
 * A slot holds one before an instruction if it does on every path that leads there, and is not deferred. Few
 * instructions ever meet a collection, so each map is worked out when it is first needed, with the world stopped. */
#pragma once

#include "vm/heap/roots.h"
#include "vm/interpreter/instruction.h"

void reference_map_visit(Code *code, const Instruction *ip, Slot *frame, RootVisitor visit);
void reference_map_visit_arguments(const Method *method, Slot *arguments, RootVisitor visit);
