/* vm/classes/mirror.c: the java.lang.Class of a class. */
#include "vm/classes/internal.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/library.h"

/* Of vm_class. The collector reads that field, and must not have to look it up. */
static _Atomic uint32_t class_offset;

Class *mirror_class(const Object *mirror) {
    return *(Class **)object_at(mirror, atomic_load_explicit(&class_offset, memory_order_relaxed));
}

Object *mirror_new(Thread *self, Class *class) {
    static KnownField vm_class = {.class = "java/lang/Class", .name = "vm_class"};
    atomic_store_explicit(&class_offset, known_field(&vm_class)->offset, memory_order_relaxed);
    Object *keeper = class->home->object;
    KEEP(self, keeper);
    Object *mirror = object_new(self, known_class(&class_class));
    if (mirror == NULL)
        return NULL;
    KEEP(self, mirror);
    field_set(mirror, &vm_class, slot_long((intptr_t) class));
    Object *pending = self->exception;
    KEEP(self, pending);
    self->exception = NULL;
    library.fill_mirror(self, class, mirror);
    if (self->exception != NULL)
        return NULL;
    self->exception = pending;
    return mirror;
}

Object *class_mirror(Thread *self, Class *class) {
    Object *winner = atomic_load_explicit(&class->mirror, memory_order_acquire);
    if (winner != NULL)
        return winner;
    Object *mirror = mirror_new(self, class);
    return mirror == NULL || atomic_compare_exchange_strong(&class->mirror, &winner, mirror) ? mirror : winner;
}

void mirrors_set_module(const Module *module) {
    static KnownField module_field = {.class = "java/lang/Class", .name = "module"};
    uint32_t offset = known_field(&module_field)->offset;
    classes_lock();
    for (Class *class = module->loader->classes; class != NULL; class = class->next) {
        Object *mirror = class->module == module ? class->mirror : NULL;
        if (mirror != NULL)
            value_store(object_at(mirror, offset), 'L', slot_ref(module->object));
    }
    classes_unlock();
}
