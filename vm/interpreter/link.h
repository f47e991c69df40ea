/* vm/interpreter/link.h: what an instruction becomes once the names in it are resolved. */
#pragma once

#include "classfile/bytecode.h"
#include "vm/classes/class.h"
#include "vm/interpreter/instruction.h"

/* The instruction being linked. */
typedef struct {
    Method *user;
    DecodedBytecode bytecode;
    Form form;
    bool checks_null;
} Site;

typedef struct {
    Handler handler; /* NULL if an exception is pending. */
    Slot operand;
    int32_t number;
    uint16_t third; /* Unless zero. */
    Class *needs;   /* The class that had to be initialised, if any. */
} Linkage;

/* Where a method handle keeps what handlers/method_handles.c reads. Set before the first of those is linked. */
typedef struct {
    uint32_t form, entry, target;
} HandleOffsets;

extern HandleOffsets handle_offsets;

Site site_at(const Code *code, const Instruction *ip);
/* True, with NullPointerException thrown, if the current instruction needs an object and has null. */
bool site_meets_null(Thread *self, const Site *site);

Linkage link_field(const Field *field, Bytecode bytecode, Form form);
Linkage link_call(Thread *self, const Site *site);
Linkage link_dynamic_call(Thread *self, const Site *site);
Linkage link_polymorphic_call(Thread *self, const Site *site, Method *method);
/* What can stand for a call of `method` if it is trivial, or a NULL handler. With `cached`, the handler
 * is an inline cache's. */
Linkage link_trivial_call(Thread *self, Method *method, Form form, bool cached);

/* Selects and translates what `declared` means for `receiver`, and puts it in the class's dispatch table. */
Code *link_select(Thread *self, Class *receiver, Method *declared);
