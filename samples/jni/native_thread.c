/* The C half of NativeThread.java. */
#include <jni.h>
#include <math.h>
#include <pthread.h>

typedef struct {
    JavaVM *vm;
    jobject task; /* A global reference: a local one, like a JNIEnv, is good only on its own thread. */
} Errand;

JNIEXPORT jdouble JNICALL Java_NativeThread_hypotenuse(JNIEnv *env, jclass class, jdouble a, jdouble b) {
    return hypot(a, b);
}

static void *run_errand(void *argument) {
    Errand *errand = argument;
    JavaVM *vm = errand->vm;
    JNIEnv *env;
    JavaVMAttachArgs description = {.version = JNI_VERSION_1_8, .name = "a pthread"};
    if ((*vm)->AttachCurrentThread(vm, (void **)&env, &description) != JNI_OK)
        return NULL;
    jmethodID run = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, errand->task), "run", "()V");
    (*env)->CallVoidMethod(env, errand->task, run);
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

JNIEXPORT void JNICALL Java_NativeThread_runOnPthread(JNIEnv *env, jclass class, jobject task) {
    Errand errand = {.task = (*env)->NewGlobalRef(env, task)};
    (*env)->GetJavaVM(env, &errand.vm);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, &errand) == 0)
        pthread_join(thread, NULL);
    else
        (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/OutOfMemoryError"), "cannot start a pthread");
    (*env)->DeleteGlobalRef(env, errand.task);
}
