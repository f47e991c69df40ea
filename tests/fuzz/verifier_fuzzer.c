/* Verifies any class that parses, against the JDK's classes. One that passes goes on to all that trusts the verifier:
 * the translator in both its modes, the reference map of each instruction, and the messages for null pointers. */
#include "classfile/descriptor.h"
#include "runtime-lib/boot_classes.h"
#include "runtime-lib/jdk.h"
#include "tests/unit/classfile/library.h"
#include "vm/classes/loader.h"
#include "vm/library.h"
#include "vm/null_message.h"
#include "vm/options.h"
#include "vm/translator/reference_map.h"
#include "vm/translator/translator.h"

#include <stdlib.h>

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

static Class class;

static void note_endless_call(void *loads, const uint8_t *jsr) { class_note_endless_call(&class, jsr); }
static Intrinsic find_no_intrinsic(const Method *method) { return (Intrinsic){0}; }
static void clear_root(Object **root) { *root = NULL; }

/* The translator asks for the classes of primitive arrays. */
static void open_boot_classes(void) {
    jdk_locate();
    boot_classes_open();
    library = (Library){.newest_class_version = CLASSFILE_NEWEST_MAJOR,
                        .find_boot_class = boot_classes_find,
                        .find_intrinsic = find_no_intrinsic};
    library_note_endless_call = note_endless_call;
}

static void translate(const MethodInfo *info, bool plain, Buffer *text) {
    Method method = {
        .class = &class, .info = info, .name = info->name, .descriptor = info->descriptor, .access = info->access};
    method.argument_count = descriptor_parameter_count(info->descriptor) + !method_is_static(&method);
    const char *result = descriptor_return_type(info->descriptor);
    method.result_kind = descriptor_is_reference(result) ? 'L' : *result;
    vm_options.plain = plain;
    Code *code = method_translate(NULL, &method);
    if (code == NULL)
        return;
    Slot *frame = calloc(code->frame_size - HEADER_SLOTS, sizeof(Slot));
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        reference_map_visit(code, &code->instructions[i], frame, clear_root);
        if (plain && (code->origins[i].traits & CHECKS_NULL))
            null_message_describe(text, &method, code->origins[i].bytecode_offset);
    }
    free(frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (library.find_intrinsic == NULL)
        open_boot_classes();
    Loader home = {.kind = LOADER_USER};
    Buffer text = {0};
    ClassFileOptions options = {.symbols = &home.symbols};
    ClassFile *file = classfile_parse(&home.arena, bytes, length, options, &(ClassFileError){0});
    class = (Class){.file = file, .name = file != NULL ? file->name : NULL, .loader = &home, .home = &home};
    if (file != NULL && library_verify(file, &text, NULL))
        for (unsigned i = 0; i < 2U * file->method_count; i++)
            if (file->methods[i / 2].code != NULL)
                translate(&file->methods[i / 2], i % 2, &text);
    buffer_free(&text);
    arena_free(&home.arena);
    symbol_release(&home.symbols);
    symbol_sweep();
    return 0;
}
