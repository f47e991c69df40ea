#include "native/call.h"

#include "vm/exceptions.h"

#include <ffi.h>
#include <string.h>

enum { MOST_DIRECT_PARAMETERS = 8 };

struct NativeSignature {
    uint16_t count;
    char result_kind;
    ffi_cif *interface; /* NULL if a plain call will do. */
};

static ffi_type *ffi_type_of(char kind) {
    switch (kind) {
    case 'Z': return &ffi_type_uint8;
    case 'B': return &ffi_type_sint8;
    case 'C': return &ffi_type_uint16;
    case 'S': return &ffi_type_sint16;
    case 'I': return &ffi_type_sint32;
    case 'J': return &ffi_type_sint64;
    case 'F': return &ffi_type_float;
    case 'D': return &ffi_type_double;
    case 'V': return &ffi_type_void;
    default: return &ffi_type_pointer;
    }
}

static ffi_cif *prepare_interface(Arena *arena, const char *kinds, unsigned count, char result_kind) {
    ffi_cif *interface = arena_allocate(arena, sizeof *interface);
    ffi_type **types = arena_allocate(arena, count * sizeof(ffi_type *));
    for (unsigned i = 0; i < count; i++)
        types[i] = ffi_type_of(kinds[i]);
    if (ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, ffi_type_of(result_kind), types) != FFI_OK)
        vm_abort("libffi refuses the signature (%s)%c", kinds, result_kind);
    return interface;
}

const NativeSignature *native_signature_new(Arena *arena, const char *kinds, char result_kind) {
    NativeSignature *signature = arena_allocate(arena, sizeof *signature);
    signature->count = strlen(kinds);
    signature->result_kind = result_kind;
    if (signature->count > MOST_DIRECT_PARAMETERS || !native_takes_words(kinds, result_kind))
        signature->interface = prepare_interface(arena, kinds, signature->count, result_kind);
    return signature;
}

bool native_takes_words(const char *kinds, char result_kind) {
    return strpbrk(kinds, "FD") == NULL && result_kind != 'F' && result_kind != 'D';
}

/* A function ignores arguments beyond its own, so one type of call serves all. */
static Slot call_directly(void *function, unsigned count, const Slot *arguments) {
    int64_t words[MOST_DIRECT_PARAMETERS];
    for (unsigned i = 0; i < MOST_DIRECT_PARAMETERS; i++)
        words[i] = i < count ? arguments[i].j : 0;
    int64_t (*typed)(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t) = function;
    return slot_long(typed(words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7]));
}

static Slot call_through_libffi(void *function, const NativeSignature *signature, const Slot *arguments) {
    void *addresses[signature->count + 1];
    for (unsigned i = 0; i < signature->count; i++)
        addresses[i] = (void *)&arguments[i]; /* Little-endian: a narrow value lies at the start of its slot. */
    Slot result = {0};
    ffi_call(signature->interface, FFI_FN(function), &result, addresses);
    return result;
}

Slot native_call(void *function, const NativeSignature *signature, const Slot *arguments) {
    Slot result = signature->interface == NULL ? call_directly(function, signature->count, arguments)
                                               : call_through_libffi(function, signature, arguments);
    return native_value(result, signature->result_kind);
}
