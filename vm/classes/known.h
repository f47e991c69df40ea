/* vm/classes/known.h: how C names the boot classes and members that it uses. Declare one, static, next to its use:
 *
 *     static KnownField thread_name = {.class = "java/lang/Thread", .name = "name"};
 *     Object *name = field_get(thread, &thread_name).ref;
 *
 * Each is looked up at its first use, which reaches no safepoint and initialises nothing. One that this JDK lacks is a
 * broken invariant, so test with known_field_exists for a field that some lack. */
#pragma once

#include "vm/classes/class.h"

typedef struct {
    const char *name;
    _Atomic(Class *) found;
} KnownClass;

typedef struct {
    const char *class, *name;
    _Atomic(Field *) found;
    _Atomic bool missing;
} KnownField;

typedef struct {
    const char *class, *name, *descriptor;
    _Atomic(Method *) found;
} KnownMethod;

Class *known_class_search(KnownClass *known);
Field *known_field_search(KnownField *known);

static inline Class *known_class(KnownClass *known) {
    Class *class = atomic_load_explicit(&known->found, memory_order_acquire);
    return __builtin_expect(class != NULL, 1) ? class : known_class_search(known);
}

static inline Field *known_field(KnownField *known) {
    Field *field = atomic_load_explicit(&known->found, memory_order_acquire);
    return __builtin_expect(field != NULL, 1) ? field : known_field_search(known);
}

Method *known_method(KnownMethod *known);
bool known_field_exists(KnownField *known);

/* Plain reads and writes. `object` is ignored for a static field. */
static inline Slot field_get(const Object *object, KnownField *known) {
    const Field *field = known_field(known);
    const void *address = field_address(object, field);
    return field->kind == 'L' ? value_load(address, 'L')
                              : value_load(address, field->kind); /* Spares most the switch. */
}

static inline void field_set(Object *object, KnownField *known, Slot value) {
    const Field *field = known_field(known);
    value_store(field_address(object, field), field->kind, value);
}

extern KnownClass object_class, string_class, class_class;

/* Injected fields, with `vm_` names where Java has no such field:
 *   java/lang/Class                      vm_class (J), protectionDomain (L), signers (L)
 *   java/lang/ClassLoader                vm_loader (J)
 *   java/lang/Module                     vm_module (J)
 *   java/lang/Thread                     vm_fiber (I): an index into fiber_table, or zero
 *   java/lang/invoke/MemberName          vm_target (J): a Method * or Field *
 *   java/lang/invoke/ResolvedMethodName  vm_target (J): a Method *
 *   jdk/internal/vm/Continuation         vm_frames (L) */
