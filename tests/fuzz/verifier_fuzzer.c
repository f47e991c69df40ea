/* Verifies any class that parses, against the JDK's classes. */
#include "tests/unit/classfile/library.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);

/* Changes anywhere in a file mostly fail to parse, so three in four are kept inside one method's Code attribute. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed) {
    Arena arena = {0};
    ClassFile *file = classfile_parse(&arena, bytes, length, (ClassFileOptions){.trusted = true}, &(ClassFileError){0});
    const MethodInfo *method =
        file != NULL && file->method_count != 0 ? &file->methods[seed / 4 % file->method_count] : NULL;
    if (method == NULL || method->code == NULL || seed % 4 == 0) {
        length = LLVMFuzzerMutate(bytes, length, capacity);
    } else {
        /* The attribute's length lies twelve bytes before the code, and covers the last eight of them. */
        size_t span = seed % 4 == 1 ? bytes_u4(method->code - 12) - 8 : method->code_length;
        LLVMFuzzerMutate(bytes + (method->code - bytes), span, span);
    }
    arena_free(&arena);
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    Buffer message = {0};
    ClassFile *file = classfile_parse(&arena, bytes, length, (ClassFileOptions){0}, &(ClassFileError){0});
    if (file != NULL)
        library_verify(file, &message, NULL);
    buffer_free(&message);
    arena_free(&arena);
    return 0;
}
