/* Loading, naming and registering natives, and passing them values. */
#include "exercise.h"

#include <stdio.h>
#include <unistd.h>

JavaVM *java_vm;
jclass exercise;

static void call_helper(JNIEnv *env, const char *name, const char *descriptor, jobject argument) {
    (*env)->CallStaticVoidMethod(env, exercise, (*env)->GetStaticMethodID(env, exercise, name, descriptor), argument);
}

void say(JNIEnv *env, const char *format, ...) {
    char line[512];
    va_list list;
    va_start(list, format);
    vsnprintf(line, sizeof line, format, list);
    va_end(list);
    call_helper(env, "say", "(Ljava/lang/String;)V", (*env)->NewStringUTF(env, line));
}

void show(JNIEnv *env, jobject value) { call_helper(env, "show", "(Ljava/lang/Object;)V", value); }
void collect(JNIEnv *env) { call_helper(env, "collect", "()V", NULL); }

static jthrowable take_thrown(JNIEnv *env) {
    jthrowable thrown = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    return thrown;
}

void show_thrown(JNIEnv *env) { show(env, take_thrown(env)); }

void show_thrown_class(JNIEnv *env) {
    jthrowable thrown = take_thrown(env);
    show(env, thrown != NULL ? (*env)->GetObjectClass(env, thrown) : NULL);
}

static jint first(JNIEnv *env, jclass class) { return 1; }
static jint second(JNIEnv *env, jclass class) { return 2; }

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    java_vm = vm;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK)
        return JNI_ERR;
    exercise = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "Exercise"));
    (*env)->RegisterNatives(env, exercise, &(JNINativeMethod){"registered", "()I", first}, 1);
    return JNI_VERSION_1_8;
}

JNIEXPORT void Java_Exercise_registerAgain(JNIEnv *env, jclass class, jboolean unregister) {
    if (unregister) {
        say(env, "unregistered %d", (*env)->UnregisterNatives(env, class));
        return;
    }
    JNINativeMethod methods[] = {{"registered", "()I", second}, {"collect", "()V", second}, {"main", "(I)V", second}};
    for (int i = 0; i < 3; i++) {
        jint status = (*env)->RegisterNatives(env, class, &methods[i], 1);
        show_thrown(env);
        say(env, "registered %d", status);
    }
}

JNIEXPORT jint Java_Exercise_overloaded__I(JNIEnv *env, jclass class, jint value) { return value + 10; }

JNIEXPORT jint Java_Exercise_overloaded___3Ljava_lang_String_2J(JNIEnv *env, jclass class, jarray texts, jlong value) {
    return (*env)->GetArrayLength(env, texts) * (jint)value;
}

JNIEXPORT jint Java_Exercise_under_1scor_000e9(JNIEnv *env, jclass class) {
    return (*env)->IsSameObject(env, class, exercise);
}

JNIEXPORT jbyte Java_Exercise_narrow(JNIEnv *env, jclass class, jint value) { return (jbyte)value; }
JNIEXPORT jboolean Java_Exercise_truth(JNIEnv *env, jclass class, jint value) { return (jboolean)value; }
JNIEXPORT jfloat Java_Exercise_half(JNIEnv *env, jclass class, jfloat value) { return value / 2; }

JNIEXPORT jlong Java_Exercise_nine(JNIEnv *env, jclass class, jbyte a, jchar b, jshort c, jint d, jlong e, jboolean f,
                                   jint g, jint h, jint i) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
}

JNIEXPORT jstring Java_Exercise_mixed(JNIEnv *env, jobject self, jint a, jfloat b, jlong c, jdouble d, jobject e,
                                      jbyte f, jfloat g, jshort h, jdouble i, jchar j, jboolean k, jdouble l, jdouble m,
                                      jdouble n, jdouble o, jdouble p, jobject q) {
    collect(env);
    say(env, "%d %g %ld %g %d %g %d %g %c %d %g %g %g %g %g %d", a, b, (long)c, d, f, g, h, i, j, k, l, m, n, o, p,
        q == NULL);
    return e;
}

JNIEXPORT void Java_Exercise_fatal(JNIEnv *env, jclass class) { (*env)->FatalError(env, "on purpose"); }

static _Atomic long calls;

JNIEXPORT void Java_Exercise_countCall(JNIEnv *env, jclass class) { calls++; }

/* One call may be under way when the VM stops. */
__attribute__((destructor)) static void watch_for_late_calls(void) {
    long before = calls;
    if (before == 0)
        return;
    usleep(50 * 1000);
    puts(calls - before <= 1 ? "no call begins after the exit" : "Java goes on calling a destroyed library");
}
