/* Finding and calling methods and constructors. A jmethodID is a Method *. */
#include "native/functions/families.h"

#include "classfile/descriptor.h"
#include "native/binding.h"
#include "native/call.h"
#include "vm/classes/dispatch.h"
#include "vm/interpreter/call.h"

#include <string.h>

static bool is_initializer(const char *name) { return name[0] == '<'; }

static Method *find_method(Class *class, const char *name, const char *descriptor) {
    Symbol name_symbol = symbol_intern(name), descriptor_symbol = symbol_intern(descriptor);
    return is_initializer(name) ? class_declared_method(class, name_symbol, descriptor_symbol)
                                : class_find_method(class, name_symbol, descriptor_symbol);
}

static jmethodID find_method_id(JNIEnv *env, jclass reference, const char *name, const char *descriptor,
                                bool is_static) {
    JNI_ENTER(self, env);
    Class *class = jni_class(reference);
    if (!class_initialize(self, class))
        return NULL;
    Method *method = find_method(class, name != NULL ? name : "<init>", descriptor);
    if (method != NULL && method_is_static(method) == is_static)
        return (jmethodID)method;
    throw_new(self, "java/lang/NoSuchMethodError", "%sL%s;.%s%s", is_static ? "static " : "", class->name,
              name != NULL ? name : "<init>", descriptor);
    return NULL;
}

static jmethodID get_method_id(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return find_method_id(env, class, name, descriptor, false);
}

static jmethodID get_static_method_id(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return find_method_id(env, class, name, descriptor, true);
}

static jmethodID from_reflected_method(JNIEnv *env, jobject executable) {
    JNI_ENTER(self, env);
    Method *method = jni_hooks.reflected_method(jni_object(executable));
    return class_initialize(self, method->class) ? (jmethodID)method : NULL;
}

static jobject to_reflected_method(JNIEnv *env, jclass class, jmethodID method, jboolean is_static) {
    JNI_ENTER(self, env);
    return jni_local(self, jni_hooks.reflect_method(self, (Method *)method));
}

typedef enum { EXACT, VIRTUAL } Selection;

/* `target` is the receiver, and is ignored for a static method. */
static Slot call_with_array(JNIEnv *env, jobject target, jmethodID id, Selection selection, const jvalue *values) {
    JNI_ENTER(self, env);
    Method *method = (Method *)id;
    Slot arguments[1 + method->argument_count];
    Slot *next = arguments;
    if (!method_is_static(method)) {
        if (jni_object(target) == NULL) {
            throw_null_pointer(self);
            return slot_long(0);
        }
        *next++ = slot_ref(jni_object(target));
    }
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        *next++ = jni_value_in(native_value(slot_long(values++->j), native_kind(type)), native_kind(type));

    bool exact = selection == EXACT || dispatch_is_static(method) || is_initializer(method->name);
    Slot result = exact ? call_method(self, method, arguments) : call_virtual(self, method, arguments);
    return self->exception == NULL ? jni_value_out(self, result, method->result_kind) : slot_long(0);
}

static Slot call_with_list(JNIEnv *env, jobject target, jmethodID id, Selection selection, va_list list) {
    Method *method = (Method *)id;
    jvalue values[1 + method->argument_count];
    jvalue *next = values;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type), next++) {
        switch (native_kind(type)) {
        case 'L': next->l = va_arg(list, jobject); break;
        case 'J': next->j = va_arg(list, jlong); break;
        case 'F': next->j = slot_float((float)va_arg(list, double)).j; break;
        case 'D': next->d = va_arg(list, double); break;
        default: next->j = va_arg(list, int); break;
        }
    }
    return call_with_array(env, target, id, selection, values);
}

/* Call<Type>Method and CallStatic<Type>Method. */

static Word call_word(JNIEnv *env, jobject target, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    Slot result = call_with_list(env, target, method, VIRTUAL, list);
    va_end(list);
    return result.j;
}

static Real call_real(JNIEnv *env, jobject target, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    Slot result = call_with_list(env, target, method, VIRTUAL, list);
    va_end(list);
    return result.d;
}

static Word call_word_v(JNIEnv *env, jobject target, jmethodID method, va_list list) {
    return call_with_list(env, target, method, VIRTUAL, list).j;
}

static Real call_real_v(JNIEnv *env, jobject target, jmethodID method, va_list list) {
    return call_with_list(env, target, method, VIRTUAL, list).d;
}

static Word call_word_a(JNIEnv *env, jobject target, jmethodID method, const jvalue *values) {
    return call_with_array(env, target, method, VIRTUAL, values).j;
}

static Real call_real_a(JNIEnv *env, jobject target, jmethodID method, const jvalue *values) {
    return call_with_array(env, target, method, VIRTUAL, values).d;
}

/* CallNonvirtual<Type>Method. */

static Word call_exact_word(JNIEnv *env, jobject target, jclass class, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    Slot result = call_with_list(env, target, method, EXACT, list);
    va_end(list);
    return result.j;
}

static Real call_exact_real(JNIEnv *env, jobject target, jclass class, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    Slot result = call_with_list(env, target, method, EXACT, list);
    va_end(list);
    return result.d;
}

static Word call_exact_word_v(JNIEnv *env, jobject target, jclass class, jmethodID method, va_list list) {
    return call_with_list(env, target, method, EXACT, list).j;
}

static Real call_exact_real_v(JNIEnv *env, jobject target, jclass class, jmethodID method, va_list list) {
    return call_with_list(env, target, method, EXACT, list).d;
}

static Word call_exact_word_a(JNIEnv *env, jobject target, jclass class, jmethodID method, const jvalue *values) {
    return call_with_array(env, target, method, EXACT, values).j;
}

static Real call_exact_real_a(JNIEnv *env, jobject target, jclass class, jmethodID method, const jvalue *values) {
    return call_with_array(env, target, method, EXACT, values).d;
}

Object *jni_allocate_instance(Thread *self, Class *class) {
    if (class->shape == SHAPE_MIRROR)
        throw_new(self, "java/lang/IllegalAccessException", "%s", class_java_name(class));
    else if (class->file == NULL || (class->access & (ACC_ABSTRACT | ACC_INTERFACE)))
        throw_new(self, "java/lang/InstantiationException", "%s", class_java_name(class));
    else if (class_initialize(self, class))
        return object_new(self, class);
    return NULL;
}

static jobject alloc_object(JNIEnv *env, jclass class) {
    JNI_ENTER(self, env);
    return jni_local(self, jni_allocate_instance(self, jni_class(class)));
}

static jobject unless_thrown(JNIEnv *env, jobject object) { return (*env)->ExceptionCheck(env) ? NULL : object; }

static jobject new_object_a(JNIEnv *env, jclass class, jmethodID constructor, const jvalue *values) {
    jobject object = alloc_object(env, class);
    if (object != NULL)
        call_with_array(env, object, constructor, EXACT, values);
    return unless_thrown(env, object);
}

static jobject new_object_v(JNIEnv *env, jclass class, jmethodID constructor, va_list list) {
    jobject object = alloc_object(env, class);
    if (object != NULL)
        call_with_list(env, object, constructor, EXACT, list);
    return unless_thrown(env, object);
}

static jobject new_object(JNIEnv *env, jclass class, jmethodID constructor, ...) {
    va_list list;
    va_start(list, constructor);
    jobject object = new_object_v(env, class, constructor, list);
    va_end(list);
    return object;
}

static bool register_native(Thread *self, Class *class, const JNINativeMethod *entry) {
    Method *method = find_method(class, entry->name, entry->signature);
    if (method == NULL || !(method->access & ACC_NATIVE)) {
        Buffer text = {0};
        if (descriptor_is_valid_method(entry->signature))
            descriptor_print_method(&text, class->name, entry->name, entry->signature);
        else
            buffer_printf(&text, "%s.%s%s", class_java_name(class), entry->name, entry->signature);
        throw_new(self, "java/lang/NoSuchMethodError", "Method '%s' %s", buffer_text(&text),
                  method == NULL ? "name or signature does not match" : "is not declared as native");
        buffer_free(&text);
        return false;
    }
    const NativeBinding *old = method->native;
    if (old == NULL || binding_is_jni(old)) /* One of Bobbin's own stays, once it is in use. */
        method->native = entry->fnPtr != NULL ? jni_bind(method, entry->fnPtr) : NULL;
    return true;
}

static jint register_natives(JNIEnv *env, jclass class, const JNINativeMethod *entries, jint count) {
    JNI_ENTER(self, env);
    for (jint i = 0; i < count; i++)
        if (!register_native(self, jni_class(class), &entries[i]))
            return JNI_ERR;
    return JNI_OK;
}

static jint unregister_natives(JNIEnv *env, jclass reference) {
    JNI_ENTER(self, env);
    Class *class = jni_class(reference);
    for (uint32_t i = 0; i < class->method_count; i++)
        if (binding_is_jni(class->methods[i].native))
            class->methods[i].native = NULL;
    return JNI_OK;
}

/* The table lists each type's three forms together, in the order Object to Long, Float, Double, Void. */
enum { FORM_COUNT = 3, FLOAT_POSITION = 7, DOUBLE_POSITION = 8, TYPE_COUNT = 10 };

static void install_calls(void *first, void *const word_forms[FORM_COUNT], void *const real_forms[FORM_COUNT]) {
    for (size_t type = 0; type < TYPE_COUNT; type++)
        memcpy((void **)first + type * FORM_COUNT,
               type == FLOAT_POSITION || type == DOUBLE_POSITION ? real_forms : word_forms,
               FORM_COUNT * sizeof(void *));
}

void jni_install_methods(JniFunctions *table) {
    void *const word_forms[] = {call_word, call_word_v, call_word_a};
    void *const real_forms[] = {call_real, call_real_v, call_real_a};
    void *const exact_word_forms[] = {call_exact_word, call_exact_word_v, call_exact_word_a};
    void *const exact_real_forms[] = {call_exact_real, call_exact_real_v, call_exact_real_a};
    install_calls(&table->CallObjectMethod, word_forms, real_forms);
    install_calls(&table->CallStaticObjectMethod, word_forms, real_forms);
    install_calls(&table->CallNonvirtualObjectMethod, exact_word_forms, exact_real_forms);
    table->GetMethodID = get_method_id;
    table->GetStaticMethodID = get_static_method_id;
    table->FromReflectedMethod = from_reflected_method;
    table->ToReflectedMethod = to_reflected_method;
    table->AllocObject = alloc_object;
    table->NewObject = new_object;
    table->NewObjectV = new_object_v;
    table->NewObjectA = new_object_a;
    table->RegisterNatives = register_natives;
    table->UnregisterNatives = unregister_natives;
}
