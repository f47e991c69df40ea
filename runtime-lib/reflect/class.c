/* java.lang.Class: what a class is. class_members.c lists what it declares, and class_nesting.c its relatives. */
#include "runtime-lib/natives.h"
#include "runtime-lib/reflect/members.h"
#include "runtime-lib/reflect/mirrors.h"
#include "vm/classes/loader.h"
#include "vm/exceptions.h"
#include "vm/handle.h"
#include "vm/heap/heap.h"
#include "vm/java_string.h"
#include <stdlib.h>
#include <string.h>

static KnownField signers_field = {.class = "java/lang/Class", .name = "signers"};

static Object *Class_forName(Thread *self, Object *name, bool initialize, Object *loader, Object *caller) {
    if (name == NULL) {
        throw_null_pointer(self);
        return NULL;
    }
    char *text = string_to_utf8(name);
    SCOPED_HOLDER(names);
    Symbol internal_name = string_to_class_name(&names, name);
    Class *class = NULL;
    if (strchr(text, '/') == NULL && descriptor_is_valid_class_name(internal_name))
        class = loader_load(self, loader_of(loader), internal_name);
    else
        throw_new(self, "java/lang/ClassNotFoundException", "%s", strchr(text, '/') != NULL ? text : internal_name);
    free(text);
    if (class == NULL || (initialize && !class_initialize(self, class)))
        return NULL;
    return class_mirror(self, class);
}

static Object *Class_getPrimitiveClass(Thread *self, Object *name) {
    SCOPED_HOLDER(names);
    Symbol wanted = string_to_symbol(&names, name);
    for (const char *kind = "ZBCSIJFDV"; *kind != '\0'; kind++)
        if (strcmp(descriptor_primitive_name(*kind), wanted) == 0)
            return class_mirror(self, class_primitive(*kind));
    throw_new(self, "java/lang/ClassNotFoundException", "%s", wanted);
    return NULL;
}

static bool Class_isInstance(Thread *self, Object *mirror, Object *object) {
    return object != NULL && class_is_subtype(object->class, mirror_class(mirror));
}

static bool Class_isAssignableFrom(Thread *self, Object *mirror, Object *other) {
    if (other == NULL) {
        throw_null_pointer(self);
        return false;
    }
    Class *target = mirror_class(mirror), *class = mirror_class(other);
    return class == target ||
           (!class_is_primitive(class) && !class_is_primitive(target) && class_is_subtype(class, target));
}

static bool Class_isInterface(Thread *self, Object *mirror) { return class_is_interface(mirror_class(mirror)); }
static bool Class_isArray(Thread *self, Object *mirror) { return class_is_array(mirror_class(mirror)); }
static bool Class_isPrimitive(Thread *self, Object *mirror) { return class_is_primitive(mirror_class(mirror)); }
static bool Class_isHidden(Thread *self, Object *mirror) { return mirror_class(mirror)->hidden; }
static bool Class_isRecord(Thread *self, Object *mirror) { return class_is_record(mirror_class(mirror)); }
static int32_t Class_getModifiers(Thread *self, Object *mirror) { return class_modifiers(mirror_class(mirror)); }

/* The class file's own flags, whatever InnerClasses says. */
static int32_t Class_getClassAccessFlags(Thread *self, Object *mirror) {
    const Class *class = mirror_class(mirror);
    return class_is_primitive(class) ? class_modifiers(class) : class_is_array(class) ? 0 : class->access;
}

static int32_t Class_getClassFileVersion(Thread *self, Object *mirror) {
    const ClassFile *file = mirror_class(mirror)->file;
    if (file == NULL)
        file = known_class(&object_class)->file;
    return (int32_t)((uint32_t)file->minor_version << 16 | file->major_version);
}

static Object *Class_initClassName(Thread *self, Object *mirror) {
    KEEP(self, mirror);
    Object *name = string_literal(self, class_java_name(mirror_class(mirror)));
    return fill_field(self, &mirror, "name", name) ? name : NULL;
}

static Object *Class_getSuperclass(Thread *self, Object *mirror) {
    const Class *class = mirror_class(mirror);
    return class_is_interface(class) ? NULL : mirror_or_null(self, class->super);
}

static Array *Class_getInterfaces(Thread *self, Object *mirror) {
    const Class *class = mirror_class(mirror);
    return mirrors_new(self, class->interfaces, class->interface_count);
}

static Object *Class_getSigners(Thread *self, Object *mirror) {
    Object *signers = field_get(mirror, &signers_field).ref;
    return signers != NULL ? object_clone(self, signers) : NULL;
}

static void Class_setSigners(Thread *self, Object *mirror, Object *signers) {
    if (mirror_class(mirror)->file != NULL)
        field_set(mirror, &signers_field, slot_ref(signers));
}

static Object *Class_getProtectionDomain(Thread *self, Object *mirror) {
    return class_protection_domain(mirror_class(mirror));
}

static Object *Class_getGenericSignature(Thread *self, Object *mirror) {
    const ClassFile *file = mirror_class(mirror)->file;
    return file != NULL ? string_new(self, attribute_signature(file, file->attributes)) : NULL;
}

static Array *class_attribute(Thread *self, const Class *class, AttributeKind kind) {
    return class->file != NULL ? attribute_bytes(self, class, class->file->attributes, kind) : NULL;
}

static Array *Class_getRawAnnotations(Thread *self, Object *mirror) {
    return class_attribute(self, mirror_class(mirror), ATTRIBUTE_ANNOTATIONS);
}

static Array *Class_getRawTypeAnnotations(Thread *self, Object *mirror) {
    return class_attribute(self, mirror_class(mirror), ATTRIBUTE_TYPE_ANNOTATIONS);
}

static Object *Class_getConstantPool(Thread *self, Object *mirror) {
    static KnownClass pool_class = {.name = "jdk/internal/reflect/ConstantPool"};
    if (mirror_class(mirror)->file == NULL)
        return NULL;
    KEEP(self, mirror);
    Object *pool = object_new_known(self, &pool_class);
    return fill_field(self, &pool, "constantPoolOop", mirror) ? pool : NULL;
}

NATIVES(Class_natives, "java/lang/Class", {"registerNatives", NULL, NULL}, {"forName0", NULL, Class_forName},
        {"getPrimitiveClass", NULL, Class_getPrimitiveClass}, {"isInstance", NULL, Class_isInstance},
        {"isAssignableFrom", NULL, Class_isAssignableFrom}, {"isInterface", NULL, Class_isInterface},
        {"isArray", NULL, Class_isArray}, {"isPrimitive", NULL, Class_isPrimitive}, {"isHidden", NULL, Class_isHidden},
        {"isRecord0", NULL, Class_isRecord}, {"getModifiers", NULL, Class_getModifiers},
        {"getClassAccessFlagsRaw0", NULL, Class_getClassAccessFlags},
        {"getClassFileVersion0", NULL, Class_getClassFileVersion}, {"initClassName", NULL, Class_initClassName},
        {"getSuperclass", NULL, Class_getSuperclass}, {"getInterfaces0", NULL, Class_getInterfaces},
        {"getSigners", NULL, Class_getSigners}, {"setSigners", NULL, Class_setSigners},
        {"getProtectionDomain0", NULL, Class_getProtectionDomain},
        {"getGenericSignature0", NULL, Class_getGenericSignature}, {"getRawAnnotations", NULL, Class_getRawAnnotations},
        {"getRawTypeAnnotations", NULL, Class_getRawTypeAnnotations}, {"getConstantPool", NULL, Class_getConstantPool});

/* Static methods of other classes that ask the same of their one argument. */
NATIVES(Reflection_class_natives, "jdk/internal/reflect/Reflection",
        {"getClassAccessFlags", NULL, Class_getClassAccessFlags});
NATIVES(AccessController_class_natives, "java/security/AccessController",
        {"getProtectionDomain", NULL, Class_getProtectionDomain});
