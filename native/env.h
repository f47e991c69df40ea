/* native/env.h: what a function that native code calls needs: its thread, guest mode, and references.
 *
 *     jint JVM_IHashCode(JNIEnv *env, jobject object) {
 *         JNI_ENTER(self, env);
 *         return object_identity_hash(self, jni_object(object));
 *     }
 *
 *  1. Native code runs in a safe region, so it may block, and objects may move under it.
 *  2. It therefore holds an object only through a jobject: the address of a root, with a JniTag in the low bits.
 *  3. Local references belong to the innermost JniLocals. A thread that is outside native code has none, so a thread
 *     that ends leaves nothing to free. */
#pragma once

#include "vm/handle.h"

#include <jni.h>

/* Bobbin may be built against an older jni.h than the JDK that it runs on, so the table has the newest length. */
enum { JNI_SLOT_IS_VIRTUAL_THREAD = 234, JNI_SLOT_GET_STRING_UTF_LENGTH_AS_LONG, JNI_SLOT_COUNT };

typedef union {
    struct JNINativeInterface_ named;
    void *slots[JNI_SLOT_COUNT];
} JniTable;

extern JniTable jni_functions;

static inline JNIEnv *jni_env(Thread *thread) {
    thread->jni_functions = &jni_functions;
    return (JNIEnv *)&thread->jni_functions;
}

static inline Thread *jni_thread(JNIEnv *env) { return (Thread *)((char *)env - offsetof(Thread, jni_functions)); }

/* An argument is the slot in the native method's guest frame. The others are cells of a ReferencePool. */
typedef enum { JNI_TAG_ARGUMENT, JNI_TAG_LOCAL, JNI_TAG_GLOBAL, JNI_TAG_WEAK } JniTag;
enum { JNI_TAG_MASK = 3 };

static inline JniTag jni_tag(jobject reference) { return (uintptr_t)reference & JNI_TAG_MASK; }
static inline Object **jni_cell(jobject reference) { return (Object **)((uintptr_t)reference - jni_tag(reference)); }

/* These two need guest mode, map NULL to NULL and reach no safepoint. */
static inline Object *jni_object(jobject reference) { return reference != NULL ? *jni_cell(reference) : NULL; }
jobject jni_local(Thread *self, const void *object);

/* What NewGlobalRef, DeleteGlobalRef and AllocObject do, for a caller in guest mode. */
jobject jni_global_new(Object *object);
void jni_global_delete(jobject reference);
Object *jni_allocate_instance(Thread *self, Class *class);

typedef struct {
    Handle handle;
    Object *pending; /* The exception that native code had pending, set aside so that the VM's own tests work. */
    uint32_t safe_depth;
} JniScope;

Thread *jni_scope_open(JniScope *scope, JNIEnv *env);
void jni_scope_close(JniScope *scope); /* Puts `pending` back, unless a newer exception was thrown. */

/* Declares `Thread *self`, which is in guest mode until the end of the block. A function that has no `env` passes
 * jni_env(thread_self()). */
#define JNI_ENTER(self, env)                                      \
    __attribute__((cleanup(jni_scope_close))) JniScope jni_scope; \
    __attribute__((unused)) Thread *self = jni_scope_open(&jni_scope, env)

enum { POOL_BLOCK_CELLS = 32 };

typedef struct PoolBlock {
    struct PoolBlock *older;
    Object *cells[POOL_BLOCK_CELLS];
} PoolBlock;

/* Roots that never change their address. */
typedef struct {
    PoolBlock *newest; /* The chain ends with `first`. */
    size_t used;       /* Cells of the newest block; the older blocks are full. */
    Object **free;     /* A deleted cell holds the next one's address plus one, which no object has. */
    PoolBlock first;
} ReferencePool;

typedef struct JniLocals {
    struct JniLocals *outer;
    bool pushed; /* By PushLocalFrame, and so from malloc. */
    ReferencePool pool;
} JniLocals;

/* The VM brackets each call of native code with these, to hand it a JNIEnv. Make the call's jobjects between the first
 * two, and read its result between the last two. */
void jni_locals_open(Thread *self, JniLocals *locals);
void jni_native_begin(Thread *self);
void jni_native_end(Thread *self);
void jni_locals_close(Thread *self, JniLocals *locals); /* And any frames that were pushed and never popped. */
