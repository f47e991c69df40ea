/* The functions that JNI has once for each type. Only pasting their names keeps this short. */
#include "exercise.h"

#include <string.h>

/* The name in JNI, the C type, the letter in jvalue and in Exercise.Base, the descriptor, and a sample. */
#define FOR_EACH_PRIMITIVE(X)              \
    X(Boolean, jboolean, z, "Z", JNI_TRUE) \
    X(Byte, jbyte, b, "B", -100)           \
    X(Char, jchar, c, "C", 0xfffe)         \
    X(Short, jshort, s, "S", -30000)       \
    X(Int, jint, i, "I", -2000000000)      \
    X(Long, jlong, j, "J", -(1LL << 40))   \
    X(Float, jfloat, f, "F", 0.75f)        \
    X(Double, jdouble, d, "D", -1e100)

#define OBJECT "Ljava/lang/Object;"

static jclass base;

/* A va_list for each of the three V forms. */
#define WITH_LIST(statement) \
    va_start(list, ids);     \
    statement;               \
    va_end(list)

#define DEFINE_CALLS(Type, type, letter, descriptor, sample)                                                  \
    static void call_with_lists_##letter(JNIEnv *env, jobject object, type *results, jmethodID *ids, ...) {   \
        va_list list;                                                                                         \
        WITH_LIST(results[0] = (*env)->Call##Type##MethodV(env, object, ids[0], list));                       \
        WITH_LIST(results[1] = (*env)->CallNonvirtual##Type##MethodV(env, object, base, ids[0], list));       \
        WITH_LIST(results[2] = (*env)->CallStatic##Type##MethodV(env, base, ids[1], list));                   \
    }                                                                                                         \
    static void call_##letter(JNIEnv *env, jobject object, type value, type results[9]) {                     \
        jmethodID ids[] = {(*env)->GetMethodID(env, base, #letter, "(" descriptor ")" descriptor),            \
                           (*env)->GetStaticMethodID(env, base, "s" #letter, "(" descriptor ")" descriptor)}; \
        jvalue argument;                                                                                      \
        memset(&argument, 0x5a, sizeof argument);                                                             \
        argument.letter = value;                                                                              \
        results[0] = (*env)->Call##Type##Method(env, object, ids[0], value);                                  \
        results[1] = (*env)->CallNonvirtual##Type##Method(env, object, base, ids[0], value);                  \
        results[2] = (*env)->CallStatic##Type##Method(env, base, ids[1], value);                              \
        results[3] = (*env)->Call##Type##MethodA(env, object, ids[0], &argument);                             \
        results[4] = (*env)->CallNonvirtual##Type##MethodA(env, object, base, ids[0], &argument);             \
        results[5] = (*env)->CallStatic##Type##MethodA(env, base, ids[1], &argument);                         \
        call_with_lists_##letter(env, object, results + 6, ids, value);                                       \
    }

FOR_EACH_PRIMITIVE(DEFINE_CALLS)
DEFINE_CALLS(Object, jobject, l, OBJECT, NULL)

#define CHECK_CALLS(Type, type, letter, descriptor, sample) \
    type letter##_results[9];                               \
    call_##letter(env, object, sample, letter##_results);   \
    for (int n = 0; n < 9; n++)                             \
        say(env, #Type " %d %.17g", n, (double)letter##_results[n]);

static void call_void(JNIEnv *env, jobject object, jmethodID *ids, ...) {
    va_list list;
    (*env)->CallVoidMethod(env, object, ids[0], 1);
    (*env)->CallNonvirtualVoidMethod(env, object, base, ids[0], 2);
    (*env)->CallStaticVoidMethod(env, base, ids[1], 3);
    (*env)->CallVoidMethodA(env, object, ids[0], &(jvalue){.i = 4});
    (*env)->CallNonvirtualVoidMethodA(env, object, base, ids[0], &(jvalue){.i = 5});
    (*env)->CallStaticVoidMethodA(env, base, ids[1], &(jvalue){.i = 6});
    WITH_LIST((*env)->CallVoidMethodV(env, object, ids[0], list));
    WITH_LIST((*env)->CallNonvirtualVoidMethodV(env, object, base, ids[0], list));
    WITH_LIST((*env)->CallStaticVoidMethodV(env, base, ids[1], list));
}

static void construct(JNIEnv *env, jobject text, jmethodID *ids, ...) {
    va_list list;
    show(env, (*env)->NewObject(env, base, ids[0], 1, 2.5, text));
    show(env, (*env)->NewObjectA(env, base, ids[0], (jvalue[]){{.i = 3}, {.d = 4.5}, {.l = text}}));
    WITH_LIST(show(env, (*env)->NewObjectV(env, base, ids[0], list)));
    jobject failed = (*env)->NewObject(env, base, ids[0], 1, 2.5, NULL);
    show_thrown(env);
    show(env, failed);
    jobject blank = (*env)->AllocObject(env, base);
    show(env, blank);
    (*env)->CallVoidMethod(env, blank, ids[0], 8, 9.5, text);
    show(env, blank);
    (*env)->AllocObject(env, (*env)->FindClass(env, "java/lang/Number"));
    show_thrown(env);
}

JNIEXPORT void Java_Exercise_calls(JNIEnv *env, jclass class, jobject object) {
    base = (*env)->FindClass(env, "Exercise$Base");
    FOR_EACH_PRIMITIVE(CHECK_CALLS)
    jobject text = (*env)->NewStringUTF(env, "sample"), results[9];
    call_l(env, object, text, results);
    for (int n = 0; n < 9; n++)
        show(env, results[n]);
    jmethodID ids[] = {(*env)->GetMethodID(env, base, "v", "(I)V"), (*env)->GetStaticMethodID(env, base, "sv", "(I)V")};
    call_void(env, object, ids, 7);
    construct(env, text, (jmethodID[]){(*env)->GetMethodID(env, base, "<init>", "(ID" OBJECT ")V")}, 5, 6.5, text);

    jclass sequence = (*env)->FindClass(env, "java/lang/CharSequence");
    say(env, "interface %d", (*env)->CallIntMethod(env, text, (*env)->GetMethodID(env, sequence, "length", "()I")));
    (*env)->GetMethodID(env, base, "sv", "(I)V");
    show_thrown(env);
    (*env)->GetStaticMethodID(env, base, "v", "(I)V");
    show_thrown(env);
    (*env)->GetMethodID(env, (*env)->GetObjectClass(env, object), "<init>", "(ID" OBJECT ")V");
    show_thrown(env);

    jobject reflected = (*env)->ToReflectedMethod(env, base, ids[0], JNI_FALSE);
    show(env, reflected);
    (*env)->CallVoidMethod(env, object, (*env)->FromReflectedMethod(env, reflected), 8);
    show(env, (*env)->ToReflectedMethod(env, base, (*env)->GetMethodID(env, base, "<init>", "()V"), JNI_FALSE));
}

#define CHECK_FIELDS(Type, type, letter, descriptor, sample)                    \
    field = (*env)->GetFieldID(env, derived, #letter, descriptor);              \
    type letter = (*env)->Get##Type##Field(env, object, field);                 \
    (*env)->Set##Type##Field(env, object, field, sample);                       \
    field = (*env)->GetStaticFieldID(env, derived, "s" #letter, descriptor);    \
    type static_##letter = (*env)->GetStatic##Type##Field(env, derived, field); \
    (*env)->SetStatic##Type##Field(env, derived, field, letter);

#define SAY_FIELDS(Type, type, letter, descriptor, sample) \
    say(env, #Type " %.17g %.17g", (double)letter, (double)static_##letter);

JNIEXPORT void Java_Exercise_fields(JNIEnv *env, jclass class, jobject object) {
    jclass derived = (*env)->GetObjectClass(env, object);
    jfieldID field;
    FOR_EACH_PRIMITIVE(CHECK_FIELDS)
    FOR_EACH_PRIMITIVE(SAY_FIELDS)
    CHECK_FIELDS(Object, jobject, l, OBJECT, derived)
    show(env, static_l);
    show(env, object);
    jobject reflected = (*env)->ToReflectedField(env, derived, field, JNI_TRUE);
    show(env, reflected);
    show(env, (*env)->GetStaticObjectField(env, derived, (*env)->FromReflectedField(env, reflected)));
    (*env)->GetFieldID(env, derived, "i", "J");
    show_thrown_class(env);
    (*env)->GetStaticFieldID(env, derived, "i", "I");
    show_thrown(env);
}

#define CHECK_ARRAYS(Type, type, letter, descriptor, sample)                    \
    {                                                                           \
        jarray array = (*env)->New##Type##Array(env, 5);                        \
        type values[] = {sample, 0, sample};                                    \
        (*env)->Set##Type##ArrayRegion(env, array, 2, 3, values);               \
        (*env)->Get##Type##ArrayRegion(env, array, 3, 2, values);               \
        say(env, #Type " %.17g %.17g", (double)values[0], (double)values[1]);   \
        type *elements = (*env)->Get##Type##ArrayElements(env, array, NULL);    \
        elements[0] = 1;                                                        \
        (*env)->Release##Type##ArrayElements(env, array, elements, JNI_COMMIT); \
        elements[1] = 1;                                                        \
        (*env)->Release##Type##ArrayElements(env, array, elements, JNI_ABORT);  \
        elements = (*env)->Get##Type##ArrayElements(env, array, NULL);          \
        elements[2] = 0;                                                        \
        (*env)->Release##Type##ArrayElements(env, array, elements, 0);          \
        show(env, array);                                                       \
    }

static void check_object_arrays(JNIEnv *env) {
    jstring text = (*env)->NewStringUTF(env, "each");
    jobjectArray array = (*env)->NewObjectArray(env, 3, (*env)->GetObjectClass(env, text), text);
    (*env)->SetObjectArrayElement(env, array, 1, NULL);
    show(env, array);
    show(env, (*env)->GetObjectArrayElement(env, array, 2));
    (*env)->GetObjectArrayElement(env, array, 3);
    show_thrown(env);
    (*env)->SetObjectArrayElement(env, array, -1, text);
    show_thrown(env);
    (*env)->SetObjectArrayElement(env, array, 0, exercise);
    show_thrown(env);
}

JNIEXPORT void Java_Exercise_arrays(JNIEnv *env, jclass class, jobject direct, jobject on_heap) {
    FOR_EACH_PRIMITIVE(CHECK_ARRAYS)
    check_object_arrays(env);
    jintArray array = (*env)->NewIntArray(env, 4);
    jint *outer = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    jint *inner = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    inner[0] = 11;
    (*env)->ReleasePrimitiveArrayCritical(env, array, inner, 0);
    outer[3] = 44;
    (*env)->ReleasePrimitiveArrayCritical(env, array, outer, 0);
    collect(env);
    show(env, array);
    jint regions[][2] = {{4, 0}, {3, 2}, {-1, 1}, {0, -1}, {0x7fffffff, 1}}, values[4];
    for (int n = 0; n < 5; n++) {
        (*env)->GetIntArrayRegion(env, array, regions[n][0], regions[n][1], values);
        show_thrown(env);
    }
    (*env)->NewIntArray(env, -1);
    show_thrown(env);

    char *bytes = (*env)->GetDirectBufferAddress(env, direct);
    say(env, "direct %d %ld", bytes[3], (long)(*env)->GetDirectBufferCapacity(env, direct));
    say(env, "on heap %d %ld", (*env)->GetDirectBufferAddress(env, on_heap) == NULL,
        (long)(*env)->GetDirectBufferCapacity(env, on_heap));
    jobject view = (*env)->NewDirectByteBuffer(env, bytes + 2, 5);
    show(env, view);
    say(env, "view %d", (*env)->GetDirectBufferAddress(env, view) == bytes + 2);
}
