#include "classfile/constants.h"

#include <stdatomic.h>
#include <string.h>

/* Pairs with the release in constant_utf8, so that a symbol interned by another thread is seen with its text. */
static uintptr_t entry_at(const ClassFile *file, unsigned index) {
    return atomic_load_explicit(&file->constants[index], memory_order_acquire);
}

static bool is_interned(uintptr_t entry) { return (entry & 1) == 0; }

static Span text_of(const ClassFile *file, uintptr_t entry) {
    if (is_interned(entry))
        return (Span){(const uint8_t *)entry, symbol_length((Symbol)entry)};
    const uint8_t *body = file->bytes.data + (uint32_t)entry / 2;
    return (Span){body + 2, bytes_u2(body)};
}

const uint8_t *constant_body(const ClassFile *file, unsigned index) {
    return file->bytes.data + (uint32_t)entry_at(file, index) / 2;
}

unsigned constant_ordinal(const ClassFile *file, unsigned index) { return entry_at(file, index) >> 32; }

bool constant_is_loadable(const ClassFile *file, unsigned index) {
    ConstantTag tag = constant_tag(file, index);
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

Symbol constant_utf8(const ClassFile *file, unsigned index) {
    uintptr_t entry = entry_at(file, index);
    if (is_interned(entry))
        return (Symbol)entry;
    Span text = text_of(file, entry);
    Symbol symbol = symbol_hold(file->symbols, text.data, text.length);
    /* Threads that race here store the same symbol. */
    atomic_store_explicit(&file->constants[index], (uintptr_t)symbol, memory_order_release);
    return symbol;
}

Span constant_utf8_bytes(const ClassFile *file, unsigned index) { return text_of(file, entry_at(file, index)); }

bool constant_utf8_equals(const ClassFile *file, unsigned index, const char *text) {
    if (constant_tag(file, index) != CONSTANT_UTF8)
        return false;
    Span bytes = constant_utf8_bytes(file, index);
    return bytes.length == strlen(text) && memcmp(bytes.data, text, bytes.length) == 0;
}

int32_t constant_integer(const ClassFile *file, unsigned index) {
    return (int32_t)bytes_u4(constant_body(file, index));
}

int64_t constant_long(const ClassFile *file, unsigned index) {
    const uint8_t *body = constant_body(file, index);
    return (int64_t)((uint64_t)bytes_u4(body) << 32 | bytes_u4(body + 4));
}

float constant_float(const ClassFile *file, unsigned index) {
    float value;
    memcpy(&value, &(int32_t){constant_integer(file, index)}, sizeof value);
    return value;
}

double constant_double(const ClassFile *file, unsigned index) {
    double value;
    memcpy(&value, &(int64_t){constant_long(file, index)}, sizeof value);
    return value;
}

/* Most entries are one or two indices of other entries. */
static uint16_t first_index(const ClassFile *file, unsigned index) { return bytes_u2(constant_body(file, index)); }
static uint16_t second_index(const ClassFile *file, unsigned index) { return bytes_u2(constant_body(file, index) + 2); }

Symbol constant_class_name(const ClassFile *file, unsigned index) {
    return index != 0 ? constant_utf8(file, first_index(file, index)) : NULL;
}

Symbol constant_string(const ClassFile *file, unsigned index) { return constant_utf8(file, first_index(file, index)); }
Span constant_string_bytes(const ClassFile *file, unsigned index) {
    return constant_utf8_bytes(file, first_index(file, index));
}
Symbol constant_method_type(const ClassFile *file, unsigned index) {
    return constant_utf8(file, first_index(file, index));
}

NameAndType constant_name_and_type(const ClassFile *file, unsigned index) {
    return (NameAndType){constant_utf8(file, first_index(file, index)), constant_utf8(file, second_index(file, index))};
}

MemberConstant constant_member(const ClassFile *file, unsigned index) {
    uint16_t owner = first_index(file, index);
    NameAndType member = constant_name_and_type(file, second_index(file, index));
    return (MemberConstant){constant_class_name(file, owner), member.name, member.descriptor, owner};
}

MethodHandleConstant constant_method_handle(const ClassFile *file, unsigned index) {
    const uint8_t *body = constant_body(file, index);
    return (MethodHandleConstant){(MethodHandleKind)body[0], bytes_u2(body + 1)};
}

DynamicConstant constant_dynamic(const ClassFile *file, unsigned index) {
    NameAndType site = constant_name_and_type(file, second_index(file, index));
    return (DynamicConstant){site.name, site.descriptor, first_index(file, index)};
}
