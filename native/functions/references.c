/* Local, global and weak references. Every change to a pool is made in guest mode, so the collector needs no lock. */
#include "native/functions/families.h"

#include "classfile/arena.h"
#include "threads/registry.h"
#include "vm/heap/roots.h"

#include <stdlib.h>

enum { FREE_CELL_TAG = 1 };

static LeafLock lock; /* Guards these two pools. */
static ReferencePool globals, weaks;

static void pool_open(ReferencePool *pool) {
    pool->newest = &pool->first;
    pool->used = 0;
    pool->free = NULL;
    pool->first.older = NULL;
}

static void pool_close(ReferencePool *pool) {
    while (pool->newest != &pool->first) {
        PoolBlock *block = pool->newest;
        pool->newest = block->older;
        free(block);
    }
}

static Object **pool_take_cell(ReferencePool *pool) {
    if (pool->free != NULL) {
        Object **cell = pool->free;
        pool->free = (Object **)((uintptr_t)*cell - FREE_CELL_TAG);
        return cell;
    }
    if (pool->used == POOL_BLOCK_CELLS) {
        PoolBlock *block = allocation_checked(malloc(sizeof *block));
        block->older = pool->newest;
        pool->newest = block;
        pool->used = 0;
    }
    return &pool->newest->cells[pool->used++];
}

static jobject pool_add(ReferencePool *pool, const void *object, JniTag tag) {
    if (object == NULL)
        return NULL;
    Object **cell = pool_take_cell(pool);
    *cell = (Object *)object;
    return (jobject)((uintptr_t)cell + tag);
}

/* Ignores NULL, a reference of another kind, and one that is deleted already. */
static void pool_delete(ReferencePool *pool, jobject reference, JniTag tag) {
    Object **cell = jni_cell(reference);
    if (jni_tag(reference) != tag || ((uintptr_t)*cell & FREE_CELL_TAG))
        return;
    *cell = (Object *)((uintptr_t)pool->free + FREE_CELL_TAG);
    pool->free = cell;
}

static void pool_visit(ReferencePool *pool, RootVisitor visit) {
    size_t used = pool->used;
    for (PoolBlock *block = pool->newest; block != NULL; block = block->older, used = POOL_BLOCK_CELLS)
        for (size_t i = 0; i < used; i++)
            visit(&block->cells[i]);
}

static void visit_strong(RootVisitor visit) {
    pool_visit(&globals, visit);
    for (NativeThread *thread = thread_first(); thread != NULL; thread = thread_next(thread))
        for (JniLocals *locals = ((Thread *)thread)->jni_locals; locals != NULL; locals = locals->outer)
            pool_visit(&locals->pool, visit);
}

static void visit_weak(RootVisitor visit) { pool_visit(&weaks, visit); }

jobject jni_local(Thread *self, const void *object) { return pool_add(&self->jni_locals->pool, object, JNI_TAG_LOCAL); }

void jni_locals_open(Thread *self, JniLocals *locals) {
    locals->outer = self->jni_locals;
    locals->pushed = false;
    pool_open(&locals->pool);
    self->jni_locals = locals;
}

static void close_innermost(Thread *self) {
    JniLocals *locals = self->jni_locals;
    self->jni_locals = locals->outer;
    pool_close(&locals->pool);
    if (locals->pushed)
        free(locals);
}

void jni_locals_close(Thread *self, JniLocals *locals) {
    JniLocals *outer = locals->outer;
    while (self->jni_locals != outer)
        close_innermost(self);
}

static jint push_local_frame(JNIEnv *env, jint capacity) {
    JNI_ENTER(self, env);
    if (capacity < 0)
        return JNI_ERR;
    JniLocals *locals = allocation_checked(malloc(sizeof *locals));
    jni_locals_open(self, locals);
    locals->pushed = true;
    return JNI_OK;
}

static jobject pop_local_frame(JNIEnv *env, jobject result) {
    JNI_ENTER(self, env);
    Object *object = jni_object(result);
    if (self->jni_locals->pushed)
        close_innermost(self);
    return jni_local(self, object);
}

static jint ensure_local_capacity(JNIEnv *env, jint capacity) { return capacity >= 0 ? JNI_OK : JNI_ERR; }

static jobject new_local_ref(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    return jni_local(self, jni_object(reference));
}

/* The cell may be an outer frame's. That outlives this frame, which can therefore reuse it. */
static void delete_local_ref(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    pool_delete(&self->jni_locals->pool, reference, JNI_TAG_LOCAL);
}

static jobject shared_add(ReferencePool *pool, Object *object, JniTag tag) {
    leaf_lock(&lock);
    jobject reference = pool_add(pool, object, tag);
    leaf_unlock(&lock);
    return reference;
}

static void shared_delete(ReferencePool *pool, jobject reference, JniTag tag) {
    leaf_lock(&lock);
    pool_delete(pool, reference, tag);
    leaf_unlock(&lock);
}

jobject jni_global_new(Object *object) { return shared_add(&globals, object, JNI_TAG_GLOBAL); }
void jni_global_delete(jobject reference) { shared_delete(&globals, reference, JNI_TAG_GLOBAL); }

static jobject new_global_ref(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    return jni_global_new(jni_object(reference));
}

static void delete_global_ref(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    jni_global_delete(reference);
}

static jweak new_weak_global_ref(JNIEnv *env, jobject reference) {
    JNI_ENTER(self, env);
    return shared_add(&weaks, jni_object(reference), JNI_TAG_WEAK);
}

static void delete_weak_global_ref(JNIEnv *env, jweak reference) {
    JNI_ENTER(self, env);
    shared_delete(&weaks, reference, JNI_TAG_WEAK);
}

static jboolean is_same_object(JNIEnv *env, jobject one, jobject other) {
    JNI_ENTER(self, env);
    return jni_object(one) == jni_object(other);
}

static jobjectRefType get_object_ref_type(JNIEnv *env, jobject reference) {
    switch (jni_tag(reference)) {
    case JNI_TAG_GLOBAL: return JNIGlobalRefType;
    case JNI_TAG_WEAK: return JNIWeakGlobalRefType;
    default: return reference != NULL ? JNILocalRefType : JNIInvalidRefType;
    }
}

void jni_install_references(JniFunctions *table) {
    pool_open(&globals);
    pool_open(&weaks);
    roots_add_strong(visit_strong);
    roots_add_weak(visit_weak);
    table->PushLocalFrame = push_local_frame;
    table->PopLocalFrame = pop_local_frame;
    table->EnsureLocalCapacity = ensure_local_capacity;
    table->NewLocalRef = new_local_ref;
    table->DeleteLocalRef = delete_local_ref;
    table->NewGlobalRef = new_global_ref;
    table->DeleteGlobalRef = delete_global_ref;
    table->NewWeakGlobalRef = new_weak_global_ref;
    table->DeleteWeakGlobalRef = delete_weak_global_ref;
    table->IsSameObject = is_same_object;
    table->GetObjectRefType = get_object_ref_type;
}
