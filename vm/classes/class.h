/* vm/classes/class.h: a loaded class, with its fields and methods.
 *  1. A Class lives outside the heap, in its home's arena, and never moves. It is freed only with its home, which
 *     lives while the home's object, or any instance, mirror or running method of its classes, is reachable.
 *  2. Everything but the atomic fields is constant once the class is published in its loader's table.
 *  3. There are no virtual tables. A call selects its method once per receiver class, and `dispatch` remembers it. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/classfile.h"
#include "classfile/symbol.h"
#include "vm/thread.h"

typedef struct Module Module;

/* What the collector needs to know about an instance. */
typedef enum {
    SHAPE_PLAIN,
    SHAPE_PRIMITIVE_ARRAY,
    SHAPE_REFERENCE_ARRAY,
    SHAPE_SOFT_REFERENCE, /* For these four, `referent` is left out of reference_offsets. */
    SHAPE_WEAK_REFERENCE,
    SHAPE_FINAL_REFERENCE,
    SHAPE_PHANTOM_REFERENCE,
    SHAPE_MIRROR,      /* java.lang.Class: keeps its class's loader alive. */
    SHAPE_LOADER,      /* java.lang.ClassLoader: keeps its Loader alive. */
    SHAPE_SAVED_FRAMES /* A long[] under another class, holding a suspended fiber's frames. */
} Shape;

typedef enum { CLASS_LOADED, CLASS_LINKED, CLASS_INITIALIZING, CLASS_INITIALIZED, CLASS_FAILED } ClassState;

struct Field {
    Class *class;
    const FieldInfo *info; /* NULL for a field that the VM injects, which reflection must not show. */
    Symbol name, descriptor;
    uint32_t offset; /* From the object, or from class->statics. */
    uint16_t access;
    char kind;
};

/* How to call a native method. `arguments` lie in its guest frame, receiver first, where the collector updates them. */
typedef struct NativeBinding {
    Slot (*invoke)(Thread *self, Method *method, Slot *arguments);
    void *function;
    void *data; /* For `invoke`: a prepared libffi call, say. */
} NativeBinding;

struct Method {
    _Atomic(Code *) code; /* NULL until the first call. */
    Class *class;
    const MethodInfo *info;
    Symbol name, descriptor;
    _Atomic(const NativeBinding *) native; /* NULL until bound. */
    uint16_t access;
    uint8_t argument_count; /* With the receiver; a long or double counts once. */
    char result_kind;
};

/* An open-addressed table from the method that a call names to the code that it runs. See classes/dispatch.h. */
typedef struct {
    _Atomic(const Method *) declared;
    Code *code;
} DispatchEntry;

enum { DISPLAY_SIZE = 8 };

struct Class {
    uint32_t id; /* From 1, never reused, so an inline cache can outlive the class that it names. */
    _Atomic uint32_t dispatch_mask;
    _Atomic(DispatchEntry *) dispatch;

    /* Layout. */
    Shape shape;
    uint32_t instance_size; /* A multiple of 8. For an array, the size when empty. */
    uint32_t reference_count;
    const uint32_t *reference_offsets; /* Of the reference fields, inherited ones too. */
    Class *component;                  /* Arrays only. */
    uint8_t element_shift;             /* Arrays only: log2 of the element size. */
    char kind;                         /* 'L', or the letter of a primitive type, or 'V'. */
    bool has_finalizer;
    bool hidden;
    bool trusted; /* The JDK's own: not verified, and its VM annotations count. */

    /* Supertypes. A class at depth d < DISPLAY_SIZE is at display[d] of all its subclasses. For deeper classes,
     * interfaces, and arrays other than Object[] and primitive arrays, display_index is DISPLAY_SIZE, where all hold
     * NULL. */
    uint8_t display_index;
    Class *display[DISPLAY_SIZE + 1];
    Class *super;                         /* Object for an interface or array; NULL for Object and primitive types. */
    Class **interfaces, **all_interfaces; /* Direct; and every one that it inherits. */
    uint32_t interface_count, all_interface_count;

    Symbol name; /* "java/lang/String", "[I", "int"; a hidden class's ends in "+0x..." and is shown with "/0x...". */
    uint16_t access;
    Loader *loader;
    Loader *home;          /* Owns its memory and roots: its loader, unless it can be unloaded alone. See loader.h. */
    Module *module;        /* An array has its element type's. */
    const ClassFile *file; /* NULL for arrays and primitive types. */
    Field *fields;         /* In class-file order, then the injected ones. */
    Method *methods;       /* In class-file order. */
    uint32_t field_count, method_count;
    uint8_t *statics; /* References come first: static_reference_count roots. */
    uint32_t static_reference_count;

    _Atomic ClassState state;
    _Atomic(Thread *) initializer; /* While CLASS_INITIALIZING. */
    _Atomic(Object *) mirror;      /* A root; made on first need. */
    _Atomic(Class *) array_class, nest_host;
    ReservationPolicy reservations;
    Class *next; /* In its home's list of defined classes. */

    /* Private to vm/classes. */
    Symbol package;          /* With slashes; "" for the unnamed package. An array has its element type's. */
    uint32_t depth;          /* The number of superclasses. */
    uint32_t fields_end;     /* Where a subclass's fields may start. */
    uint32_t dispatch_count; /* Guarded by the class lock. */
    bool has_default_methods;
    uint32_t interface_mask;
    Class **interface_set; /* all_interfaces again, open-addressed by id, and at most half full. */
    _Atomic(uint32_t *) field_index, method_index; /* Hash indices, made on first need where members are many. */
    _Atomic(_Atomic uintptr_t *) resolved;         /* What each constant has resolved to. */
    _Atomic(_Atomic bool *) endless_calls;         /* NULL, or a flag for each byte of the file. */
    Latch initialization_ended;
    Object *initialization_error; /* A root: the cause to report once CLASS_FAILED. */
};

static inline bool class_is_array(const Class *class) { return class->component != NULL; }
static inline bool class_is_primitive(const Class *class) { return class->kind != 'L'; }
static inline bool class_is_interface(const Class *class) { return class->access & ACC_INTERFACE; }
static inline bool method_is_static(const Method *method) { return method->access & ACC_STATIC; }
static inline void *field_static_address(const Field *field) { return field->class->statics + field->offset; }

static inline void *field_address(const Object *object, const Field *field) {
    return field->access & ACC_STATIC ? field_static_address(field) : object_at(object, field->offset);
}

/* None of the functions from here to class_link takes a Thread, so none throws or reaches a safepoint. */

/* Where `interface` is in the class's set, or the empty place where it would go. */
static inline Class **class_interface_place(const Class *class, const Class *interface) {
    uint32_t index = interface->id & class->interface_mask;
    while (class->interface_set[index] != interface && class->interface_set[index] != NULL)
        index = (index + 1) & class->interface_mask;
    return &class->interface_set[index];
}

bool class_is_subtype_slow(const Class *class, const Class *target);

/* The rule of checkcast (JVMS 6.5). */
static inline bool class_is_subtype(const Class *class, const Class *target) {
    return class->display[target->display_index] == target ||
           (target->display_index == DISPLAY_SIZE && class_is_subtype_slow(class, target));
}

Class *class_primitive(char kind);       /* 'V' too. */
Class *class_array_of(Class *component); /* The caller checks the limit of 255 dimensions. */
Class *class_saved_frames(void);         /* Laid out like long[], with SHAPE_SAVED_FRAMES. */
bool class_same_package(const Class *one, const Class *other);
/* The name as Class.getName() gives it. */
Symbol class_java_name(const Class *class);
/* For messages: "A and B are in unnamed module of loader 'app'", or "A is in ...; B is in ...". */
void class_describe_places(Buffer *text, const Class *one, const Class *other);
void method_describe(Buffer *text, const Method *method); /* void demo.Main.run(int, java.lang.String) */

/* These look in the class alone. */
Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor);
Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor); /* Any type if `descriptor` is NULL. */
/* These look through supertypes as JVMS 5.4.3.2 to 5.4.3.4 say, with no access check. NULL if there is none. */
Method *class_find_method(const Class *class, Symbol name, Symbol descriptor);
Field *class_find_field(const Class *class, Symbol name, Symbol descriptor);
bool method_is_signature_polymorphic(const Method *method);

/* What verification has found: that the subroutine which a jsr calls never returns. */
void class_note_endless_call(Class *class, const uint8_t *jsr);
bool class_call_is_endless(const Class *class, const uint8_t *jsr);

bool class_link(Thread *self, Class *class); /* Verifies and prepares (JVMS 5.4). */
bool class_initialize_slow(Thread *self, Class *class);

/* Links and initialises (JVMS 5.5). Also true while `self` is running the initialiser. */
static inline bool class_initialize(Thread *self, Class *class) {
    return atomic_load_explicit(&class->state, memory_order_acquire) == CLASS_INITIALIZED ||
           class_initialize_slow(self, class);
}

Class *class_nest_host(Thread *self, Class *class); /* Falls back to the class itself, as JVMS 5.4.4 says. */

Object *class_mirror(Thread *self, Class *class);
Class *mirror_class(const Object *mirror);
