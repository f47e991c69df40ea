/* Boxing, unboxing and widening, as runtime-lib/reflect/members.h declares them. */
#include "runtime-lib/reflect/members.h"

#include "vm/interpreter/call.h"
#include <string.h>

typedef struct {
    const char *kind;
    const char *widens_to;
    KnownMethod value_of;
    KnownField value;
} Box;

#define BOX(letter, wider, box)                                                                    \
    {                                                                                              \
        letter, wider, {.class = box, .name = "valueOf", .descriptor = "(" letter ")L" box ";"}, { \
            .class = box, .name = "value"                                                          \
        }                                                                                          \
    }

static Box boxes[] = {
    BOX("I", "JFD", "java/lang/Integer"), BOX("J", "FD", "java/lang/Long"),        BOX("D", "", "java/lang/Double"),
    BOX("Z", "", "java/lang/Boolean"),    BOX("C", "IJFD", "java/lang/Character"), BOX("F", "D", "java/lang/Float"),
    BOX("B", "SIJFD", "java/lang/Byte"),  BOX("S", "IJFD", "java/lang/Short"),
};

enum { BOX_COUNT = sizeof boxes / sizeof boxes[0] };

static Box *box_for(char kind) {
    for (int i = 0; i < BOX_COUNT; i++)
        if (boxes[i].kind[0] == kind)
            return &boxes[i];
    return NULL;
}

const char *box_class_name(char kind) {
    const Box *box = box_for(kind);
    return box != NULL ? box->value.class : NULL;
}

char box_kind(const char *class_name) {
    for (int i = 0; i < BOX_COUNT; i++)
        if (strcmp(boxes[i].value.class, class_name) == 0)
            return boxes[i].kind[0];
    return 0;
}

Object *box_new(Thread *self, char kind, Slot value) {
    Box *box = box_for(kind);
    if (box == NULL)
        return kind == 'V' ? NULL : value.ref;
    return call_known(self, &box->value_of, &value).ref;
}

bool value_widen(Slot *value, char from, char to) {
    if (from == to)
        return true;
    const Box *box = box_for(from);
    if (box == NULL || strchr(box->widens_to, to) == NULL)
        return false;
    int64_t whole = from == 'J' ? value->j : value->i;
    if (to == 'J')
        *value = slot_long(whole);
    else if (to == 'F')
        *value = slot_float((float)whole);
    else if (to == 'D')
        *value = slot_double(from == 'F' ? value->f : (double)whole);
    return true;
}

bool box_unbox(const Object *box, char kind, Slot *value) {
    char held = box != NULL ? box_kind(box->class->name) : 0;
    if (held == 0)
        return false;
    *value = field_get(box, &box_for(held)->value);
    return value_widen(value, held, kind);
}
