/* runtime-lib/intrinsics/objects.c: the small questions that code asks of objects, classes, threads and indices. */
#include "runtime-lib/intrinsics/intrinsics.h"
#include "runtime-lib/reflect/members.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/handler.h"
#include "vm/interpreter/opcodes.h"

#include <string.h>

HANDLER(op_get_class) {
    if (traps_on_null(LEFT.ref))
        return op_trapped(STATE);
    Object *mirror = atomic_load_explicit(&LEFT.ref->class->mirror, memory_order_acquire);
    return rarely(mirror == NULL) ? op_invoke_once(STATE) : put_ref(STATE, mirror);
}

HANDLER(op_current_thread) { return put_ref(STATE, self->current); }
HANDLER(op_current_carrier) { return put_ref(STATE, self->object); }

HANDLER(op_require_non_null) { return rarely(LEFT.ref == NULL) ? op_invoke_once(STATE) : put(STATE, LEFT); }

HANDLER(op_check_index) { return rarely(LEFT.i < 0 || LEFT.i >= RIGHT.i) ? op_invoke_once(STATE) : put(STATE, LEFT); }

static bool System_identityHashCode(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_int(arguments[0].ref != NULL ? object_identity_hash(self, arguments[0].ref) : 0));
}

static bool is_instance(const Slot *arguments) {
    return arguments[1].ref != NULL && class_is_subtype(arguments[1].ref->class, mirror_class(arguments[0].ref));
}

static bool Class_isInstance(Thread *self, const Slot *arguments, Slot *result) {
    return leaf_returns(result, slot_int(is_instance(arguments)));
}

static bool Class_cast(Thread *self, const Slot *arguments, Slot *result) {
    return (arguments[1].ref == NULL || is_instance(arguments)) && leaf_returns(result, arguments[1]);
}

/* Whether a call can run no code of the program, and leave no stack trace that the program could read. */
static bool is_library_errand(const Method *method) {
    static KnownClass throwable = {.name = "java/lang/Throwable"};
    const Class *class = method->class;
    if (method->argument_count != !method_is_static(method))
        return false;
    if ((class->access & ACC_ENUM) && method_is_static(method) && strcmp(method->name, "values") == 0)
        return true;
    if (class->loader->kind > LOADER_PLATFORM || class_is_subtype(class, known_class(&throwable)))
        return false;
    return method->name[0] == '<' || (method_is_static(method) && strncmp(class->name, "sun/nio/", 8) == 0);
}

/* Since JDK 21 reflection calls through method handles, which take up to 190 classes to start. The native accessor
 * needs none, but it shows in stack traces and pins a virtual thread. So it serves only the library's own uses: to list
 * an enum's constants, make a service provider, or find the file system. */
static bool AccessorFactory_useNativeAccessor(Thread *self, const Slot *arguments, Slot *result) {
    return is_library_errand(member_method_of(arguments[0].ref)) && leaf_returns(result, slot_int(true));
}

const IntrinsicRow object_intrinsics[] = {
    {"java/lang/Object", "getClass", "()Ljava/lang/Class;", {.forms = {op_get_class}}},
    {"java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", {.leaf = Class_isInstance}},
    {NULL, "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", {.leaf = Class_cast}},
    {"java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", {.forms = {op_current_thread}}},
    {NULL, "currentCarrierThread", "()Ljava/lang/Thread;", {.forms = {op_current_carrier}}},
    {"java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;", {.forms = {op_require_non_null}}},
    {NULL, "checkIndex", "(II)I", {.forms = {op_check_index}}},
    {"jdk/internal/util/Preconditions",
     "checkIndex",
     "(IILjava/util/function/BiFunction;)I",
     {.forms = {op_check_index}}},
    {"java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I", {.leaf = System_identityHashCode}},
    {NULL, "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", {.leaf = arrays_try_copy}},
    {"jdk/internal/reflect/MethodHandleAccessorFactory",
     "useNativeAccessor",
     "(Ljava/lang/reflect/Executable;)Z",
     {.leaf = AccessorFactory_useNativeAccessor}},
    /* A class for each busy handle serves only a compiler, and would keep the handle's class loader alive for ever. */
    {"java/lang/invoke/Invokers", "checkCustomized", "(Ljava/lang/invoke/MethodHandle;)V", {.forms = {op_nop}}},
    {0},
};
