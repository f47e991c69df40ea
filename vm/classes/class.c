/* The type hierarchy: subtype tests, and the classes that have no class file. */
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"

#include <string.h>

static DispatchEntry empty_dispatch[1];

Class *class_new(Loader *home, Symbol name, Class *super) {
    static _Atomic uint32_t last_id;
    Class *class = arena_allocate(&home->arena, sizeof *class);
    class->id = atomic_fetch_add_explicit(&last_id, 1, memory_order_relaxed) + 1;
    atomic_init(&class->dispatch, empty_dispatch);
    class->initialization_ended.count = 1;
    class->kind = 'L';
    class->name = name;
    class->loader = loader_real(home);
    class->home = home;
    class->super = super;
    class->display_index = DISPLAY_SIZE;
    if (super != NULL) {
        class->depth = super->depth + 1;
        memcpy(class->display, super->display, sizeof class->display);
    }
    return class;
}

static void add_interface(Class *class, Class *interface) {
    Class **place = class_interface_place(class, interface);
    if (*place == NULL)
        *place = class->all_interfaces[class->all_interface_count++] = interface;
}

static void add_interfaces_of(Class *class, const Class *supertype) {
    for (uint32_t i = 0; i < supertype->all_interface_count; i++)
        add_interface(class, supertype->all_interfaces[i]);
}

/* all_interfaces starts with the superclass's, and lists each interface after those that it extends. */
void class_set_interfaces(Class *class, Class **interfaces, uint32_t count) {
    static Class *empty_set[1];
    const Class *super = class->super;
    class->interfaces = interfaces;
    class->interface_count = count;
    if (super == NULL) {
        class->interface_set = empty_set;
        return;
    }
    if (count == 0) {
        class->all_interfaces = super->all_interfaces;
        class->all_interface_count = super->all_interface_count;
        class->interface_set = super->interface_set;
        class->interface_mask = super->interface_mask;
        return;
    }
    size_t limit = super->all_interface_count, capacity = 4;
    for (uint32_t i = 0; i < count; i++)
        limit += interfaces[i]->all_interface_count + 1;
    if (limit > class->id) /* Shared superinterfaces were counted many times; all are older than the class. */
        limit = class->id;
    while (capacity < 2 * limit)
        capacity *= 2;
    class->all_interfaces = arena_allocate(&class->home->arena, (limit + capacity) * sizeof(Class *));
    class->interface_set = class->all_interfaces + limit;
    class->interface_mask = capacity - 1;
    add_interfaces_of(class, super);
    for (uint32_t i = 0; i < count; i++) {
        add_interfaces_of(class, interfaces[i]);
        add_interface(class, interfaces[i]);
    }
}

bool class_is_subtype_slow(const Class *class, const Class *target) {
    if (class == target)
        return true;
    if (class_is_interface(target))
        return *class_interface_place(class, target) != NULL;
    if (class_is_array(target))
        return class_is_array(class) && class_is_subtype(class->component, target->component);
    while (class->depth > target->depth)
        class = class->super;
    return class == target;
}

bool class_same_package(const Class *one, const Class *other) {
    return one->loader == other->loader && one->package == other->package;
}

/* Racing threads each make a class. The first to store it wins, and no one ever sees the others. */
static Class *publish(_Atomic(Class *) *place, Class *class) {
    Class *winner = NULL;
    class->trusted = true;
    atomic_init(&class->state, CLASS_INITIALIZED);
    if (!atomic_compare_exchange_strong(place, &winner, class))
        return winner;
    loader_adopt(class);
    return class;
}

Class *class_primitive(char kind) {
    static _Atomic(Class *) primitives['Z' - 'A' + 1];
    _Atomic(Class *) *place = &primitives[kind - 'A'];
    Class *class = atomic_load_explicit(place, memory_order_acquire);
    if (class != NULL)
        return class;
    const Class *object = known_class(&object_class);
    class = class_new(&boot_loader, symbol_intern(descriptor_primitive_name(kind)), NULL);
    class->kind = kind;
    class->access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    class->module = object->module;
    class->package = object->package;
    class->display_index = 0;
    class->display[0] = class;
    class_set_interfaces(class, NULL, 0);
    return publish(place, class);
}

static Class *new_array_class(Class *component, Symbol name) {
    static KnownClass cloneable = {.name = "java/lang/Cloneable"}, serializable = {.name = "java/io/Serializable"};
    Class *object = known_class(&object_class);
    Class *class = class_new(component->home, name, object);
    class->component = component;
    class->shape = class_is_primitive(component) ? SHAPE_PRIMITIVE_ARRAY : SHAPE_REFERENCE_ARRAY;
    class->instance_size = sizeof(Array);
    class->element_shift = __builtin_ctz(kind_size(component->kind));
    class->access = (component->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    class->module = component->module;
    class->package = component->package;
    if (class_is_primitive(component) || component == object) {
        class->display_index = 1;
        class->display[1] = class;
    } else {
        class->display[1] = class_array_of(object);
    }
    Class *interfaces[] = {known_class(&cloneable), known_class(&serializable)};
    class_set_interfaces(class, arena_copy(&class->home->arena, interfaces, sizeof interfaces), 2);
    return class;
}

Class *class_array_of(Class *component) {
    Class *class = atomic_load_explicit(&component->array_class, memory_order_acquire);
    if (class != NULL)
        return class;
    Symbol name = class_is_primitive(component) ? symbol_intern((char[]){'[', component->kind, '\0'})
                                                : descriptor_array_of(loader_symbols(component->home), component->name);
    return publish(&component->array_class, new_array_class(component, name));
}

Class *class_saved_frames(void) {
    static _Atomic(Class *) saved_frames;
    Class *class = atomic_load_explicit(&saved_frames, memory_order_acquire);
    if (class != NULL)
        return class;
    class = new_array_class(class_primitive('J'), symbol_intern("bobbin/SavedFrames"));
    class->shape = SHAPE_SAVED_FRAMES;
    return publish(&saved_frames, class);
}

void class_note_endless_call(Class *class, const uint8_t *jsr) {
    _Atomic bool *none = NULL;
    if (class->endless_calls == NULL) /* Threads may race to verify a class. */
        atomic_compare_exchange_strong(&class->endless_calls, &none,
                                       arena_allocate(&class->home->arena, class->file->bytes.length));
    class->endless_calls[jsr - class->file->bytes.data] = true;
}

bool class_call_is_endless(const Class *class, const uint8_t *jsr) {
    return class->endless_calls != NULL && class->endless_calls[jsr - class->file->bytes.data];
}
