/* vm/classes/layout.c: where fields lie: at their real widths, widest first, so that alignment leaves few holes. */
#include "classfile/descriptor.h"
#include "vm/classes/internal.h"

#include <string.h>

enum { INJECTED_LIMIT = 3 };

/* A boot class that the VM treats specially. Its shape passes to its subclasses. */
typedef struct {
    const char *name;
    Shape shape;
    struct {
        const char *name, *descriptor;
    } injected[INJECTED_LIMIT]; /* Added unless the class has a field of that name. */
    const char *untraced;       /* A reference field that the collector handles by shape. */
} SpecialClass;

static const SpecialClass special_classes[] = {
    {"java/lang/Class", SHAPE_MIRROR,
     .injected = {{"vm_class", "J"}, {"protectionDomain", "Ljava/lang/Object;"}, {"signers", "Ljava/lang/Object;"}}},
    {"java/lang/ClassLoader", SHAPE_LOADER, .injected = {{"vm_loader", "J"}}},
    {"java/lang/Module", .injected = {{"vm_module", "J"}}},
    {"java/lang/Thread", .injected = {{"vm_fiber", "I"}}},
    {"java/lang/invoke/MemberName", .injected = {{"vm_target", "J"}}},
    {"java/lang/invoke/ResolvedMethodName", .injected = {{"vm_target", "J"}}},
    {"java/lang/ref/Reference", .untraced = "referent"},
    {"java/lang/ref/SoftReference", .shape = SHAPE_SOFT_REFERENCE},
    {"java/lang/ref/WeakReference", .shape = SHAPE_WEAK_REFERENCE},
    {"java/lang/ref/FinalReference", .shape = SHAPE_FINAL_REFERENCE},
    {"java/lang/ref/PhantomReference", .shape = SHAPE_PHANTOM_REFERENCE},
    {"jdk/internal/vm/Continuation", .injected = {{"vm_frames", "Ljava/lang/Object;"}}},
};

static const SpecialClass *find_special(const Class *class) {
    static const SpecialClass ordinary;
    if (class->loader == &boot_loader)
        for (size_t i = 0; i < sizeof special_classes / sizeof *special_classes; i++)
            if (strcmp(special_classes[i].name, class->name) == 0)
                return &special_classes[i];
    return &ordinary;
}

static Field *add_field(Class *class, Symbol name, Symbol descriptor, uint16_t access) {
    Field *field = &class->fields[class->field_count++];
    *field = (Field){.class = class, .name = name, .descriptor = descriptor, .access = access};
    field->kind = descriptor_is_reference(descriptor) ? 'L' : descriptor[0];
    return field;
}

static void make_fields(Class *class, const SpecialClass *special) {
    const ClassFile *file = class->file;
    size_t injected_count = 0;
    while (injected_count < INJECTED_LIMIT && special->injected[injected_count].name != NULL)
        injected_count++;
    class->fields = arena_allocate(&class->home->arena, (file->field_count + injected_count) * sizeof(Field));
    for (const FieldInfo *info = file->fields; class->field_count < file->field_count; info++)
        add_field(class, info->name, info->descriptor, info->access)->info = info;
    for (size_t i = 0; i < injected_count; i++) {
        Symbol name = symbol_intern(special->injected[i].name);
        if (class_declared_field(class, name, NULL) == NULL)
            add_field(class, name, symbol_intern(special->injected[i].descriptor), ACC_PRIVATE);
    }
}

static uint32_t align_to_8(uint32_t offset) { return (offset + 7) & ~7u; }

/* Fields go upwards from the first multiple of 8 after `start`, and downwards into the hole below it. */
typedef struct {
    uint32_t start, low, high;
} Space;

static Space space_from(uint32_t start) { return (Space){start, align_to_8(start), align_to_8(start)}; }
static uint32_t space_end(Space space) { return space.low == space.high ? space.start : space.high; }

/* The result is aligned as long as sizes never grow from one call to the next. */
static uint32_t space_take(Space *space, uint32_t size) {
    if (space->low - space->start >= size)
        return space->low -= size;
    space->high += size;
    return space->high - size;
}

/* Places the references, or the primitive fields of one size. */
static void place_fields(Class *class, Space *instance, Space *statics, uint32_t size, bool references) {
    for (Field *field = class->fields; field < class->fields + class->field_count; field++)
        if ((field->kind == 'L') == references && kind_size(field->kind) == size)
            field->offset = space_take(field->access & ACC_STATIC ? statics : instance, size);
}

/* The class's own references lie side by side, from `first` up to `end`. */
static void list_references(Class *class, uint32_t first, uint32_t end, const char *untraced) {
    if (class->super != NULL) {
        class->reference_offsets = class->super->reference_offsets;
        class->reference_count = class->super->reference_count;
    }
    if (first == end)
        return;
    uint32_t skipped = untraced != NULL ? class_declared_field(class, symbol_intern(untraced), NULL)->offset : 0;
    size_t limit = class->reference_count + (end - first) / sizeof(Object *);
    uint32_t *offsets = arena_allocate(&class->home->arena, limit * sizeof *offsets);
    for (uint32_t i = 0; i < class->reference_count; i++)
        offsets[i] = class->reference_offsets[i];
    for (uint32_t offset = first; offset < end; offset += sizeof(Object *))
        if (offset != skipped)
            offsets[class->reference_count++] = offset;
    class->reference_offsets = offsets;
}

void class_lay_out(Class *class) {
    const SpecialClass *special = find_special(class);
    const Class *super = class->super;
    class->shape = special->shape == SHAPE_PLAIN && super != NULL ? super->shape : special->shape;
    make_fields(class, special);
    atomic_init(&class->field_index, NULL); /* A lookup above may have indexed only some of the fields. */

    Space instance = space_from(super != NULL ? super->fields_end : sizeof(Object)), statics = space_from(0);
    place_fields(class, &instance, &statics, sizeof(Object *), true);
    list_references(class, instance.low, instance.high, special->untraced);
    class->static_reference_count = statics.high / sizeof(Object *);
    for (uint32_t size = 8; size > 0; size /= 2)
        place_fields(class, &instance, &statics, size, false);

    class->fields_end = space_end(instance);
    class->instance_size = align_to_8(class->fields_end);
    class->statics = arena_allocate(&class->home->arena, align_to_8(statics.high));
}
