/* Strings, classes, exceptions, references and threads. */
#include "exercise.h"

#include <pthread.h>
#include <string.h>

static void check_string(JNIEnv *env, jstring string) {
    jsize length = (*env)->GetStringLength(env, string);
    const char *utf8 = (*env)->GetStringUTFChars(env, string, NULL);
    say(env, "lengths %d %d %zu", length, (*env)->GetStringUTFLength(env, string), strlen(utf8));
#ifdef JNI_VERSION_24
    say(env, "as long %ld", (long)(*env)->GetStringUTFLengthAsLong(env, string));
#endif
    show(env, (*env)->NewStringUTF(env, utf8));
    (*env)->ReleaseStringUTFChars(env, string, utf8);
    const jchar *units = (*env)->GetStringChars(env, string, NULL);
    show(env, (*env)->NewString(env, units, length));
    (*env)->ReleaseStringChars(env, string, units);
    units = (*env)->GetStringCritical(env, string, NULL);
    jchar last = units[length - 1], region[2];
    (*env)->ReleaseStringCritical(env, string, units);
    (*env)->GetStringRegion(env, string, 2, 2, region);
    char bytes[16];
    (*env)->GetStringUTFRegion(env, string, 2, 3, bytes);
    say(env, "units %x %x %x, region %s", last, region[0], region[1], bytes);
    (*env)->GetStringRegion(env, string, length - 1, 2, region);
    show_thrown_class(env);
    (*env)->GetStringUTFRegion(env, string, -1, 1, bytes);
    show_thrown_class(env);
}

JNIEXPORT void Java_Exercise_strings(JNIEnv *env, jclass class, jstring latin1, jstring wide) {
    check_string(env, latin1);
    check_string(env, wide);
    show(env, (*env)->NewString(env, NULL, 0));
}

JNIEXPORT void Java_Exercise_classes(JNIEnv *env, jclass class, jobject loader, jbyteArray file) {
    say(env, "version %x", (*env)->GetVersion(env));
    const char *names[] = {"java/lang/Object", "java/lang/Runnable", "java/lang/Thread", "[[I", "Exercise$Late"};
    jclass classes[5];
    for (int i = 0; i < 5; i++) {
        classes[i] = (*env)->FindClass(env, names[i]);
        show(env, (*env)->GetSuperclass(env, classes[i]));
        for (int j = 0; j <= i; j++)
            say(env, "%s to %s: %d", names[i], names[j], (*env)->IsAssignableFrom(env, classes[i], classes[j]));
        say(env, "instances %d %d", (*env)->IsInstanceOf(env, file, classes[i]),
            (*env)->IsInstanceOf(env, NULL, classes[i]));
    }
    show(env, (*env)->GetModule(env, classes[0]));
    (*env)->FindClass(env, "no/Such");
    show_thrown(env);
    (*env)->FindClass(env, "java.lang.String");
    show_thrown(env);

    jbyte *bytes = (*env)->GetByteArrayElements(env, file, NULL);
    jsize length = (*env)->GetArrayLength(env, file);
    (*env)->DefineClass(env, NULL, loader, bytes, length / 2);
    show_thrown_class(env);
    jclass defined = (*env)->DefineClass(env, "Exercise$Defined", loader, bytes, length);
    (*env)->ReleaseByteArrayElements(env, file, bytes, JNI_ABORT);
    show(env, defined);
    say(env, "same %d", (*env)->IsSameObject(env, defined, (*env)->FindClass(env, "Exercise$Defined")));
#ifdef JNI_VERSION_21
    jmethodID current = (*env)->GetStaticMethodID(env, classes[2], "currentThread", "()Ljava/lang/Thread;");
    say(env, "virtual %d", (*env)->IsVirtualThread(env, (*env)->CallStaticObjectMethod(env, classes[2], current)));
#endif
}

JNIEXPORT jobject Java_Exercise_exceptions(JNIEnv *env, jclass class, jthrowable last) {
    jclass illegal_state = (*env)->FindClass(env, "java/lang/IllegalStateException");
    jobject spare = (*env)->NewGlobalRef(env, last);
    jint status = (*env)->ThrowNew(env, illegal_state, "caf\xc3\xa9");
    (*env)->DeleteGlobalRef(env, spare); /* Allowed while an exception is pending, which must stay so. */
    jboolean pending = (*env)->ExceptionCheck(env);
    show_thrown(env);
    say(env, "status %d, pending %d then %d", status, pending, (*env)->ExceptionCheck(env));
    (*env)->ThrowNew(env, illegal_state, NULL);
    show_thrown(env);
    (*env)->ThrowNew(env, illegal_state, "described");
    (*env)->ExceptionDescribe(env);
    show_thrown(env);
    status = (*env)->MonitorExit(env, last);
    show_thrown_class(env);
    say(env, "exit %d", status);
    (*env)->Throw(env, last);
    return NULL;
}

static void check_locals(JNIEnv *env, jobject argument) {
    enum { COUNT = 1000 };
    jobject arrays[COUNT];
    say(env, "capacity %d", (*env)->EnsureLocalCapacity(env, COUNT));
    for (int i = 0; i < COUNT; i++) {
        arrays[i] = (*env)->NewByteArray(env, i);
        if (i % 3 == 2) /* Out of order, so that cells are reused. */
            (*env)->DeleteLocalRef(env, arrays[i - 1]);
    }
    collect(env);
    int intact = 0;
    for (int i = 0; i < COUNT; i++)
        intact += i % 3 != 1 && (*env)->GetArrayLength(env, arrays[i]) == i;
    say(env, "intact %d, same %d", intact, (*env)->IsSameObject(env, argument, (*env)->NewLocalRef(env, argument)));
}

JNIEXPORT jobject Java_Exercise_references(JNIEnv *env, jclass class, jobject argument) {
    check_locals(env, argument);
    (*env)->PushLocalFrame(env, 4);
    jobject global = (*env)->NewGlobalRef(env, (*env)->NewStringUTF(env, "global"));
    jweak to_global = (*env)->NewWeakGlobalRef(env, global);
    jweak to_popped = (*env)->NewWeakGlobalRef(env, (*env)->NewStringUTF(env, "popped"));
    jobject kept = (*env)->PopLocalFrame(env, (*env)->NewStringUTF(env, "kept"));
    collect(env);
    show(env, kept);
    show(env, to_global);
    say(env, "cleared %d %d", (*env)->IsSameObject(env, to_popped, NULL), (*env)->NewLocalRef(env, to_popped) == NULL);
    jobject kinds[] = {NULL, argument, kept, global, to_global};
    for (int i = 0; i < 5; i++)
        say(env, "type %d", (*env)->GetObjectRefType(env, kinds[i]));
    (*env)->DeleteGlobalRef(env, global);
    collect(env);
    show(env, to_global);
    (*env)->DeleteWeakGlobalRef(env, to_global);
    (*env)->DeleteWeakGlobalRef(env, to_popped);
    (*env)->PushLocalFrame(env, 1); /* Left for the VM to pop. */
    return (*env)->NewLocalRef(env, argument);
}

typedef struct {
    jobject lock, group;
    jboolean daemon;
    jint before, attached, detached, after;
} Visit;

static void *visit_java(void *context) {
    Visit *visit = context;
    JNIEnv *env;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "visitor", visit->group};
    visit->before = (*java_vm)->GetEnv(java_vm, (void **)&env, JNI_VERSION_1_8);
    visit->attached = visit->daemon ? (*java_vm)->AttachCurrentThreadAsDaemon(java_vm, (void **)&env, &arguments)
                                    : (*java_vm)->AttachCurrentThread(java_vm, (void **)&env, &arguments);
    jclass class = (*env)->FindClass(env, "Exercise"); /* Through the system class loader. */
    for (int i = 0; i < 3; i++)
        (*env)->MonitorEnter(env, visit->lock);
    (*env)->MonitorExit(env, visit->lock);
    (*env)->CallStaticVoidMethod(env, class, (*env)->GetStaticMethodID(env, class, "greet", "()V"));
    show(env, class);
    visit->detached = (*java_vm)->DetachCurrentThread(java_vm);
    visit->after = (*java_vm)->GetEnv(java_vm, (void **)&env, JNI_VERSION_1_8);
    return NULL;
}

JNIEXPORT void Java_Exercise_threads(JNIEnv *env, jclass class, jobject lock, jobject group, jboolean daemon) {
    Visit visit = {
        .lock = (*env)->NewGlobalRef(env, lock), .group = (*env)->NewGlobalRef(env, group), .daemon = daemon};
    pthread_t thread;
    pthread_create(&thread, NULL, visit_java, &visit);
    pthread_join(thread, NULL);
    say(env, "statuses %d %d %d %d", visit.before, visit.attached, visit.detached, visit.after);

    JavaVM *mine, *created;
    jsize count;
    void *again;
    (*env)->GetJavaVM(env, &mine);
    JNI_GetCreatedJavaVMs(&created, 1, &count);
    (*mine)->AttachCurrentThread(mine, &again, NULL);
    say(env, "same %d %d %d, count %d", mine == java_vm, created == java_vm, again == env, count);
    say(env, "refused %d %d", (*mine)->DetachCurrentThread(mine), (*mine)->GetEnv(mine, &again, 0x7f0000));
}
