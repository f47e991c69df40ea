/* Monitors, and the invocation API, by which a foreign pthread becomes a Java thread for a while. */
#include "native/functions/families.h"

#include "threads/safepoint.h"
#include "vm/threading/lifecycle.h"
#include "vm/threading/locking.h"

#include "vm/threading/java_thread.h"
#include <stdlib.h>

typedef struct HeldLock {
    struct HeldLock *next;
    jobject object; /* A global reference. */
} HeldLock;

/* What AttachCurrentThread made, and DetachCurrentThread undoes. */
typedef struct {
    JniLocals locals;
    HeldLock *locks; /* One for each MonitorEnter that no MonitorExit has matched. */
} Attachment;

static int attachment_index; /* In NativeThread.locals. */
static JavaVM java_vm;

static Attachment *attachment_of(Thread *thread) { return thread->native.locals[attachment_index]; }

static jint monitor_enter(JNIEnv *env, jobject object) {
    JNI_ENTER(self, env);
    if (jni_object(object) == NULL) {
        throw_null_pointer(self);
        return JNI_ERR;
    }
    object_lock(self, jni_object(object));
    Attachment *attachment = attachment_of(self);
    if (attachment != NULL) {
        HeldLock *lock = allocation_checked(malloc(sizeof *lock));
        *lock = (HeldLock){attachment->locks, jni_global_new(jni_object(object))};
        attachment->locks = lock;
    }
    return JNI_OK;
}

static void forget_lock(Attachment *attachment, Object *object) {
    HeldLock **link = &attachment->locks;
    while (*link != NULL && jni_object((*link)->object) != object)
        link = &(*link)->next;
    HeldLock *lock = *link;
    if (lock == NULL)
        return;
    *link = lock->next;
    jni_global_delete(lock->object);
    free(lock);
}

static jint monitor_leave(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    Object *object = jni_object(reference);
    if (object == NULL)
        throw_null_pointer(self);
    else if (!object_unlock(self, object))
        throw_new(self, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    else if (attachment_of(self) != NULL)
        forget_lock(attachment_of(self), object);
    return self->exception == NULL ? JNI_OK : JNI_ERR;
}

static jboolean is_virtual_thread(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    Object *object = jni_object(reference);
    return object != NULL && thread_library.is_virtual(object);
}

static jint get_version(JNIEnv *env) { return jni_hooks.version; }

static jint get_java_vm(JNIEnv *env, JavaVM **vm) {
    *vm = &java_vm;
    return JNI_OK;
}

void jni_install_threads(JniFunctions *table) {
    attachment_index = thread_local_create(NULL);
    table->MonitorEnter = monitor_enter;
    table->MonitorExit = monitor_leave;
    jni_functions.slots[JNI_SLOT_IS_VIRTUAL_THREAD] = is_virtual_thread;
    table->GetVersion = get_version;
    table->GetJavaVM = get_java_vm;
}

static jint get_env(JavaVM *vm, void **env, jint version) {
    *env = NULL;
    if (thread_self() == NULL)
        return JNI_EDETACHED;
    if (!jni_supports_version(version))
        return JNI_EVERSION;
    *env = jni_env(thread_self());
    return JNI_OK;
}

static jint attach(void **env, const JavaVMAttachArgs *arguments, bool daemon) {
    Thread *self = thread_self();
    if (self == NULL) {
        JavaVMAttachArgs given = {0};
        if (arguments != NULL && jni_supports_version(arguments->version))
            given = *arguments;
        self = thread_attach_java(given.name, jni_cell(given.group), daemon);
        if (self == NULL)
            return JNI_ERR;
        Attachment *attachment = allocation_checked(calloc(1, sizeof *attachment));
        self->native.locals[attachment_index] = attachment;
        jni_locals_open(self, &attachment->locals);
        jni_native_begin(self);
    }
    *env = jni_env(self);
    return JNI_OK;
}

static jint attach_current_thread(JavaVM *vm, void **env, void *arguments) { return attach(env, arguments, false); }
static jint attach_as_daemon(JavaVM *vm, void **env, void *arguments) { return attach(env, arguments, true); }

static jint detach_current_thread(JavaVM *vm) {
    Thread *self = thread_self();
    if (self == NULL)
        return JNI_OK;
    Attachment *attachment = attachment_of(self);
    if (attachment == NULL || self->frame != NULL) /* It would have no Java code to return to. */
        return JNI_ERR;
    safepoint_leave_all(&self->native);
    while (attachment->locks != NULL) {
        Object *object = jni_object(attachment->locks->object);
        object_unlock(self, object);
        forget_lock(attachment, object);
    }
    jni_locals_close(self, &attachment->locals);
    free(attachment);
    self->native.locals[attachment_index] = NULL;
    thread_detach_java(self);
    return JNI_OK;
}

static jint destroy_java_vm(JavaVM *vm) {
    void *env;
    JavaVMAttachArgs arguments = {.version = JNI_VERSION_1_2, .name = "DestroyJavaVM"};
    if (attach(&env, &arguments, false) != JNI_OK)
        return JNI_ERR;
    JNI_ENTER(self, env);
    jni_hooks.destroy_vm(self);
    return JNI_OK;
}

static const struct JNIInvokeInterface_ invocation_functions = {
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_as_daemon,
};

static JavaVM java_vm = &invocation_functions;

jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    if (capacity > 0)
        vms[0] = &java_vm;
    if (count != NULL)
        *count = 1;
    return JNI_OK;
}

jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    return jni_supports_version(((JavaVMInitArgs *)arguments)->version) ? JNI_OK : JNI_ERR;
}

/* Bobbin is an executable, so whoever can call this is running inside the process's one VM. */
jint JNI_CreateJavaVM(JavaVM **vm, void **env, void *arguments) { return JNI_EEXIST; }
