/* java.lang.foreign.Linker. HotSpot generates machine code for it. A VM that says it cannot gets the library's fallback
 * linker, which describes each call to libffi through the natives here. Java holds C's pointers as longs. */
#include "native/env.h"
#include "runtime-lib/natives.h"
#include "vm/exceptions.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/threading/lifecycle.h"
#include <errno.h>
#include <ffi.h>
#include <string.h>

NATIVES(ForeignLinkerSupport_natives, "jdk/internal/vm/ForeignLinkerSupport", {"isSupported0", NULL, NULL});

/* By this symbol System.loadLibrary("fallbackLinker") learns that the library is part of the executable. */
jint JNI_OnLoad_fallbackLinker(JavaVM *vm, void *reserved) { return JNI_VERSION_1_8; }

static bool LibFallback_init(Thread *self) { return true; }

static int32_t LibFallback_ffi_prep_cif(Thread *self, ffi_cif *cif, int32_t abi, int32_t count, ffi_type *result,
                                        ffi_type **parameters) {
    return ffi_prep_cif(cif, abi, count, result, parameters);
}

static int32_t LibFallback_ffi_prep_cif_var(Thread *self, ffi_cif *cif, int32_t abi, int32_t fixed_count, int32_t count,
                                            ffi_type *result, ffi_type **parameters) {
    return ffi_prep_cif_var(cif, abi, fixed_count, count, result, parameters);
}

static int32_t LibFallback_ffi_get_struct_offsets(Thread *self, int32_t abi, ffi_type *type, size_t *offsets) {
    return ffi_get_struct_offsets(abi, type, offsets);
}

/* Returns errno as the function left it. */
static int32_t call_in_safe_region(Thread *self, ffi_cif *cif, void *function, void *result, void **arguments) {
    ffi_arg word; /* libffi writes a whole word for a narrower result, and Java has left no room for that. */
    bool narrow = result != NULL && cif->rtype->size < sizeof word;
    JniLocals locals; /* The function may use JNI. */
    jni_locals_open(self, &locals);
    jni_native_begin(self);
    ffi_call(cif, FFI_FN(function), narrow ? &word : result, arguments);
    int32_t error = errno;
    jni_native_end(self);
    jni_locals_close(self, &locals);
    if (narrow)
        memcpy(result, &word, cif->rtype->size);
    return error;
}

/* An argument that points into a Java array comes as an offset, with the array at the same index of `bases`.
 * Likewise `errno_base` is the array, if any, in which errno is to be saved. */
static void LibFallback_doDowncall(Thread *self, ffi_cif *cif, void *function, void *result, void **arguments,
                                   Array *errno_base, int64_t errno_offset, int32_t save_errno, Array *bases,
                                   int32_t base_count) {
    KEEP(self, errno_base);
    KEEP(self, bases);
    for (unsigned i = 0; bases != NULL && i < cif->nargs; i++) {
        Array *base = (Array *)array_references(bases)[i];
        if (base != NULL) {
            heap_pin(&base->object);
            *(uintptr_t *)arguments[i] += (uintptr_t)base->elements;
        }
    }
    int32_t error = call_in_safe_region(self, cif, function, result, arguments);
    for (unsigned i = 0; bases != NULL && i < cif->nargs; i++)
        if (array_references(bases)[i] != NULL)
            heap_unpin(array_references(bases)[i]);
    if (save_errno)
        memcpy(errno_base != NULL ? errno_base->elements + errno_offset : unsafe_address(NULL, errno_offset), &error,
               sizeof error);
}

static void LibFallback_doDowncall_21(Thread *self, ffi_cif *cif, void *function, void *result, void **arguments,
                                      int64_t errno_address, int32_t save_errno) {
    LibFallback_doDowncall(self, cif, function, result, arguments, NULL, errno_address, save_errno, NULL, 0);
}

static void call_handle(JNIEnv *env, void *result, void **arguments, jobject handle) {
    static KnownMethod do_upcall = {.class = "jdk/internal/foreign/abi/fallback/LibFallback",
                                    .name = "doUpcall",
                                    .descriptor = "(JJLjava/lang/invoke/MethodHandle;)V"};
    JNI_ENTER(self, env);
    call_known(self, &do_upcall,
               (Slot[]){slot_long((intptr_t)result), slot_long((intptr_t)arguments), slot_ref(jni_object(handle))});
}

/* C may call from a pthread of its own, which is a Java thread for the length of the call. */
static void receive_upcall(ffi_cif *cif, void *result, void **arguments, void *handle) {
    bool foreign = thread_self() == NULL;
    Thread *self = foreign ? thread_attach_java(NULL, NULL, true) : thread_self();
    if (self == NULL)
        vm_abort("cannot attach a thread for an upcall");
    call_handle(jni_env(self), result, arguments, handle);
    if (foreign)
        thread_detach_java(self);
}

/* On success `pointers` gets the closure, the address that C calls, and a global reference to the method handle. */
static int32_t LibFallback_createClosure(Thread *self, ffi_cif *cif, Object *handle, Array *pointers) {
    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if (closure == NULL) {
        throw_out_of_memory(self, "no memory for an upcall stub");
        return FFI_OK;
    }
    jobject global = jni_global_new(handle);
    memcpy(pointers->elements, (int64_t[]){(intptr_t)closure, (intptr_t)code, (intptr_t)global}, 3 * sizeof(int64_t));
    return ffi_prep_closure_loc(closure, cif, receive_upcall, global, code);
}

static void LibFallback_freeClosure(Thread *self, ffi_closure *closure, jobject handle) {
    jni_global_delete(handle);
    ffi_closure_free(closure);
}

NATIVES(LibFallback_natives, "jdk/internal/foreign/abi/fallback/LibFallback", {"init", NULL, LibFallback_init},
        {"ffi_prep_cif", NULL, LibFallback_ffi_prep_cif}, {"ffi_prep_cif_var", NULL, LibFallback_ffi_prep_cif_var},
        {"ffi_get_struct_offsets", NULL, LibFallback_ffi_get_struct_offsets},
        {"doDowncall", "(JJJJJI)V", LibFallback_doDowncall_21},
        {"doDowncall", "(JJJJLjava/lang/Object;JI[Ljava/lang/Object;I)V", LibFallback_doDowncall},
        {"createClosure", NULL, LibFallback_createClosure}, {"freeClosure", NULL, LibFallback_freeClosure});

static int64_t LibFallback_sizeofCif(Thread *self) { return sizeof(ffi_cif); }
static int32_t LibFallback_ffi_default_abi(Thread *self) { return FFI_DEFAULT_ABI; }
static int16_t LibFallback_ffi_type_struct(Thread *self) { return FFI_TYPE_STRUCT; }
static const ffi_type *LibFallback_ffi_type_void(Thread *self) { return &ffi_type_void; }
static const ffi_type *LibFallback_ffi_type_uint8(Thread *self) { return &ffi_type_uint8; }
static const ffi_type *LibFallback_ffi_type_sint8(Thread *self) { return &ffi_type_sint8; }
static const ffi_type *LibFallback_ffi_type_uint16(Thread *self) { return &ffi_type_uint16; }
static const ffi_type *LibFallback_ffi_type_sint16(Thread *self) { return &ffi_type_sint16; }
static const ffi_type *LibFallback_ffi_type_uint32(Thread *self) { return &ffi_type_uint32; }
static const ffi_type *LibFallback_ffi_type_sint32(Thread *self) { return &ffi_type_sint32; }
static const ffi_type *LibFallback_ffi_type_uint64(Thread *self) { return &ffi_type_uint64; }
static const ffi_type *LibFallback_ffi_type_sint64(Thread *self) { return &ffi_type_sint64; }
static const ffi_type *LibFallback_ffi_type_float(Thread *self) { return &ffi_type_float; }
static const ffi_type *LibFallback_ffi_type_double(Thread *self) { return &ffi_type_double; }
static const ffi_type *LibFallback_ffi_type_pointer(Thread *self) { return &ffi_type_pointer; }
static int32_t LibFallback_ffi_sizeof_short(Thread *self) { return sizeof(short); }
static int32_t LibFallback_ffi_sizeof_int(Thread *self) { return sizeof(int); }
static int32_t LibFallback_ffi_sizeof_long(Thread *self) { return sizeof(long); }
static int32_t LibFallback_ffi_sizeof_wchar(Thread *self) { return sizeof(wchar_t); }
static int32_t LibFallback_alignof_long_long(Thread *self) { return _Alignof(long long); }
static int32_t LibFallback_alignof_double(Thread *self) { return _Alignof(double); }

NATIVES(LibFallback_constant_natives, "jdk/internal/foreign/abi/fallback/LibFallback",
        {"sizeofCif", NULL, LibFallback_sizeofCif}, {"ffi_default_abi", NULL, LibFallback_ffi_default_abi},
        {"ffi_type_struct", NULL, LibFallback_ffi_type_struct}, {"ffi_type_void", NULL, LibFallback_ffi_type_void},
        {"ffi_type_uint8", NULL, LibFallback_ffi_type_uint8}, {"ffi_type_sint8", NULL, LibFallback_ffi_type_sint8},
        {"ffi_type_uint16", NULL, LibFallback_ffi_type_uint16}, {"ffi_type_sint16", NULL, LibFallback_ffi_type_sint16},
        {"ffi_type_uint32", NULL, LibFallback_ffi_type_uint32}, {"ffi_type_sint32", NULL, LibFallback_ffi_type_sint32},
        {"ffi_type_uint64", NULL, LibFallback_ffi_type_uint64}, {"ffi_type_sint64", NULL, LibFallback_ffi_type_sint64},
        {"ffi_type_float", NULL, LibFallback_ffi_type_float}, {"ffi_type_double", NULL, LibFallback_ffi_type_double},
        {"ffi_type_pointer", NULL, LibFallback_ffi_type_pointer},
        {"ffi_sizeof_short", NULL, LibFallback_ffi_sizeof_short}, {"ffi_sizeof_int", NULL, LibFallback_ffi_sizeof_int},
        {"ffi_sizeof_long", NULL, LibFallback_ffi_sizeof_long},
        {"ffi_sizeof_wchar", NULL, LibFallback_ffi_sizeof_wchar},
        {"alignof_long_long", NULL, LibFallback_alignof_long_long},
        {"alignof_double", NULL, LibFallback_alignof_double});
