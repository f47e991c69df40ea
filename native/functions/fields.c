/* Finding, reading and writing fields. A jfieldID is a Field *, which knows whether it is static. */
#include "native/functions/families.h"

static bool is_static(const Field *field) { return field->access & ACC_STATIC; }

static jfieldID find_field_id(JNIEnv *env, jclass reference, const char *name, const char *descriptor,
                              bool want_static) {
    JNI_ENTER(self, env);
    Class *class = jni_class(reference);
    if (!class_initialize(self, class))
        return NULL;
    Field *field = class_find_field(class, symbol_intern(name), symbol_intern(descriptor));
    if (field != NULL && is_static(field) == want_static)
        return (jfieldID)field;
    if (want_static)
        throw_new(self, "java/lang/NoSuchFieldError", "%s", name);
    else
        throw_new(self, "java/lang/NoSuchFieldError", "%s.%s %s", class_java_name(class), name, descriptor);
    return NULL;
}

static jfieldID get_field_id(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return find_field_id(env, class, name, descriptor, false);
}

static jfieldID get_static_field_id(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return find_field_id(env, class, name, descriptor, true);
}

static jfieldID from_reflected_field(JNIEnv *env, jobject reflected) {
    JNI_ENTER(self, env);
    Field *field = jni_hooks.reflected_field(jni_object(reflected));
    return class_initialize(self, field->class) ? (jfieldID)field : NULL;
}

static jobject to_reflected_field(JNIEnv *env, jclass class, jfieldID field, jboolean field_is_static) {
    JNI_ENTER(self, env);
    return jni_local(self, jni_hooks.reflect_field(self, (Field *)field));
}

static void *address_of(jobject holder, const Field *field) {
    return is_static(field) ? field_static_address(field) : object_at(jni_object(holder), field->offset);
}

static Slot get(JNIEnv *env, jobject holder, const Field *field) {
    JNI_ENTER(self, env);
    return jni_value_out(self, value_load_volatile(address_of(holder, field), field->kind), field->kind);
}

static void set(JNIEnv *env, jobject holder, const Field *field, Slot value) {
    JNI_ENTER(self, env);
    if (field->access & ACC_VOLATILE)
        value_store_volatile(address_of(holder, field), field->kind, jni_value_in(value, field->kind));
    else
        value_store(address_of(holder, field), field->kind, jni_value_in(value, field->kind));
}

static Word get_word(JNIEnv *env, jobject holder, Field *field) { return get(env, holder, field).j; }
static Real get_real(JNIEnv *env, jobject holder, Field *field) { return get(env, holder, field).d; }
static void set_word(JNIEnv *env, jobject holder, Field *field, Word value) {
    set(env, holder, field, slot_long(value));
}
static void set_real(JNIEnv *env, jobject holder, Field *field, Real value) {
    set(env, holder, field, slot_double(value));
}

void jni_install_fields(JniFunctions *table) {
    table->GetFieldID = get_field_id;
    table->GetStaticFieldID = get_static_field_id;
    table->FromReflectedField = from_reflected_field;
    table->ToReflectedField = to_reflected_field;
    jni_install_range(&table->GetObjectField, &table->GetLongField, get_word);
    jni_install_range(&table->GetFloatField, &table->GetDoubleField, get_real);
    jni_install_range(&table->SetObjectField, &table->SetLongField, set_word);
    jni_install_range(&table->SetFloatField, &table->SetDoubleField, set_real);
    jni_install_range(&table->GetStaticObjectField, &table->GetStaticLongField, get_word);
    jni_install_range(&table->GetStaticFloatField, &table->GetStaticDoubleField, get_real);
    jni_install_range(&table->SetStaticObjectField, &table->SetStaticLongField, set_word);
    jni_install_range(&table->SetStaticFloatField, &table->SetStaticDoubleField, set_real);
}
