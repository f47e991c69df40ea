/* The functions that the JDK's native libraries call in libjvm.so. Their callers are in a safe region. */
#include "native/env.h"
#include "native/start.h"
#include "runtime-lib/boot.h"
#include "threads/clock.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Native libraries. Java keeps the list for each class loader, and libjava calls JNI_OnLoad. */

void *JVM_LoadLibrary(const char *path, jboolean throw_on_failure) {
    void *library = dlopen(path, RTLD_LAZY);
    if (library == NULL && throw_on_failure) {
        char *message = text_format("%s: %s", path, dlerror()); /* Throwing may call dlsym, which resets dlerror. */
        JNI_ENTER(self, jni_env(thread_self()));
        throw_new(self, "java/lang/UnsatisfiedLinkError", "%s", message);
        free(message);
    }
    return library;
}

void JVM_UnloadLibrary(void *library) { dlclose(library); }
void *JVM_FindLibraryEntry(void *library, const char *name) { return dlsym(library, name); }
jboolean JVM_IsSupportedJNIVersion(jint version) { return jni_supports_version(version); }
jboolean JVM_IsStaticallyLinked(void) { return JNI_FALSE; }

/* libzip's locks, which it takes recursively. They cannot be a Mutex, which may reach a safepoint: the boot loader
 * reads jars through libzip. */

void *JVM_RawMonitorCreate(void) {
    pthread_mutex_t *mutex = malloc(sizeof *mutex);
    if (mutex != NULL)
        *mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return mutex;
}

jint JVM_RawMonitorEnter(void *mutex) { return pthread_mutex_lock(mutex); }
void JVM_RawMonitorExit(void *mutex) { pthread_mutex_unlock(mutex); }
void JVM_RawMonitorDestroy(void *mutex) { free(mutex); }

char *JVM_NativePath(char *path) { return path; }
jint JVM_ActiveProcessorCount(void) { return runtime_processor_count(); }
jlong JVM_NanoTime(JNIEnv *env, jclass ignored) { return clock_now(); }

/* RMI's one collection thread asks how many milliseconds ago the heap was collected. The answer counts from when it
 * first saw the latest collection. */
jlong JVM_MaxObjectInspectionAge(void) {
    static uint64_t collections = UINT64_MAX;
    static int64_t seen_at;
    JNI_ENTER(self, jni_env(thread_self()));
    if (collections != heap_usage().collections) {
        collections = heap_usage().collections;
        seen_at = clock_now();
    }
    return (clock_now() - seen_at) / NANOS_PER_MILLI;
}

/* The printf family, except that text which does not fit gives -1. */

int jio_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(text, size, format, arguments);
    return (size_t)length < size ? length : -1;
}

int jio_snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

int jio_vfprintf(FILE *file, const char *format, va_list arguments) { return vfprintf(file, format, arguments); }

int jio_fprintf(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}
