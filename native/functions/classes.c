/* Defining, finding and comparing classes. */
#include "native/functions/families.h"

#include "vm/classes/loader.h"
#include "vm/interpreter/call.h"
#include "vm/interpreter/stack.h"

#include <string.h>

static KnownField system_loader = {.class = "java/lang/ClassLoader", .name = "scl"};
static KnownField class_module = {.class = "java/lang/Class", .name = "module"};
static KnownMethod library_user = {
    .class = "jdk/internal/loader/NativeLibraries", .name = "getFromClass", .descriptor = "()Ljava/lang/Class;"};

static jclass define_class(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes, jsize length) {
    JNI_ENTER(self, env);
    ClassDefinition definition = {.name = name != NULL ? symbol_intern(name) : NULL,
                                  .bytes = (const uint8_t *)bytes,
                                  .length = length > 0 ? length : 0};
    return jni_local_class(self, loader_define(self, loader_of(jni_object(loader)), definition));
}

/* That of the running native method; in JNI_OnLoad, of the class that asked for the library; with no Java frame, the
 * system class loader. */
static Loader *current_loader(Thread *self) {
    Method *method = stack_top(self).method;
    if (method == NULL)
        return loader_of(field_get(NULL, &system_loader).ref);
    if (method->class->loader != &boot_loader || strcmp(method->class->name, library_user.class) != 0)
        return method->class->loader;
    Object *user = call_known(self, &library_user, NULL).ref;
    if (self->exception != NULL)
        return NULL;
    return user != NULL ? mirror_class(user)->loader : &boot_loader;
}

static jclass find_class(JNIEnv *env, const char *name) {
    JNI_ENTER(self, env);
    if (name == NULL || strchr(name, '.') != NULL) {
        throw_new(self, "java/lang/NoClassDefFoundError", "%s", name != NULL ? name : "No class name given");
        return NULL;
    }
    Loader *loader = current_loader(self);
    Class *class = loader != NULL ? loader_require(self, loader, symbol_intern(name)) : NULL;
    return class != NULL && class_initialize(self, class) ? jni_local_class(self, class) : NULL;
}

static jclass get_superclass(JNIEnv *env, jclass reference) {
    JNI_ENTER(self, env);
    Class *class = jni_class(reference);
    return class_is_interface(class) ? NULL : jni_local_class(self, class->super);
}

static jboolean is_assignable_from(JNIEnv *env, jclass from, jclass to) {
    JNI_ENTER(self, env);
    Class *class = jni_class(from), *target = jni_class(to);
    return class_is_primitive(class) || class_is_primitive(target) ? class == target : class_is_subtype(class, target);
}

static jclass get_object_class(JNIEnv *env, jobject object) {
    JNI_ENTER(self, env);
    return jni_local_class(self, jni_object(object)->class);
}

static jboolean is_instance_of(JNIEnv *env, jobject reference, jclass class) {
    JNI_ENTER(self, env);
    Object *object = jni_object(reference);
    return object == NULL || class_is_subtype(object->class, jni_class(class));
}

static jobject get_module(JNIEnv *env, jclass reference) {
    JNI_ENTER(self, env);
    Object *mirror = jni_object(reference);
    if (mirror == NULL)
        throw_new(self, "java/lang/NullPointerException", "class is null");
    else if (mirror->class != known_class(&class_class))
        throw_new(self, "java/lang/IllegalArgumentException", "Invalid class");
    else
        return jni_local(self, field_get(mirror, &class_module).ref);
    return NULL;
}

void jni_install_classes(JniFunctions *table) {
    table->DefineClass = define_class;
    table->FindClass = find_class;
    table->GetSuperclass = get_superclass;
    table->IsAssignableFrom = is_assignable_from;
    table->GetObjectClass = get_object_class;
    table->IsInstanceOf = is_instance_of;
    table->GetModule = get_module;
}
