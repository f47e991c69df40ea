/* Takes a class's methods through the verifier, and words its failures. */
#include "classfile/disassembler.h"
#include "vm/verify/verification.h"

#include <stdlib.h>
#include <string.h>

/* A step is about one comparison of types, or one byte of memory. */
enum { STEPS_PER_CLASS = 1 << 28, STEPS_PER_BYTE = 16 };
enum { LONGEST_LIST = 32 };

const char verify_bad_table[] = "Bad StackMapTable", verify_bad_handler[] = "Illegal exception table entry";

const char *verify_exception_for(const char *message) {
    bool malformed = strstr(message, verify_bad_table) == message || strstr(message, verify_bad_handler) == message;
    return malformed ? "java/lang/ClassFormatError" : "java/lang/VerifyError";
}

static void print_types(Verifier *verifier, const char *title, const Type *types, uint32_t count) {
    buffer_printf(verifier->message, "\n  %s: [", title);
    for (uint32_t i = 0; i < count && i < LONGEST_LIST; i++)
        buffer_printf(verifier->message, "%s%s", i > 0 ? ", " : "", type_text(verifier, types[i]));
    buffer_append_text(verifier->message, count > LONGEST_LIST ? ", ...]" : "]");
}

void verify_fail(Verifier *verifier, const char *problem, const char *detail_format, ...) {
    if (verifier->failed)
        return;
    verifier->failed = true;
    Buffer *message = verifier->message;
    const MethodInfo *method = verifier->method;
    buffer_printf(message, "%s in %s.%s%s at offset %u (", problem, verifier->file->name, method->name,
                  method->descriptor, verifier->instruction.offset);
    disassemble_bytecode(message, verifier->file, method, verifier->instruction.offset);
    buffer_append_text(message, "): ");
    va_list arguments;
    va_start(arguments, detail_format);
    buffer_vprintf(message, detail_format, arguments);
    va_end(arguments);
    if (verifier->frame.local_count != 0)
        print_types(verifier, "locals", verifier->frame.locals, verifier->frame.local_count);
}

bool verify_spend(Verifier *verifier, size_t steps) {
    verifier->budget -= (int64_t)steps;
    if (verifier->budget < 0)
        verify_fail(verifier, "Class too complex to verify", "it has too many locals, branches and handlers together");
    return !verifier->failed;
}

void *verify_allocate(Verifier *verifier, size_t size) {
    verify_spend(verifier, size);
    return arena_allocate(&verifier->arena, size);
}

static void verify_method(Verifier *verifier, const MethodInfo *method, void (*algorithm)(Verifier *)) {
    verifier->method = method;
    verifier->instruction = (DecodedBytecode){0};
    verifier->frame.local_count = 0;
    verifier->marks = verify_allocate(verifier, method->code_length);
    verifier->frames = verify_allocate(verifier, method->code_length * sizeof(Frame *));
    constraints_check(verifier);
    if (!verifier->failed)
        handlers_prepare(verifier);
    if (!verifier->failed) {
        verifier->instruction.offset = 0;
        frame_enter_method(verifier);
        algorithm(verifier);
    }
    arena_free(&verifier->arena);
}

static bool verify_methods(const ClassFile *file, const VerifierEnvironment *environment, Buffer *message,
                           void (*algorithm)(Verifier *)) {
    size_t most_locals = 0, most_stack = 0;
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        most_locals = method->max_locals > most_locals ? method->max_locals : most_locals;
        most_stack = method->max_stack > most_stack ? method->max_stack : most_stack;
    }
    Type *slots = allocation_checked(malloc((most_locals + most_stack + 1) * sizeof(Type)));
    Verifier verifier = {
        .file = file,
        .environment = environment,
        .message = message,
        .budget = STEPS_PER_CLASS + STEPS_PER_BYTE * (int64_t)file->bytes.length,
        .this_type = type_of_class(file->name),
        .object_type = type_of_class(symbol_intern("java/lang/Object")),
        .throwable_type = type_of_class(symbol_intern("java/lang/Throwable")),
        .protection = allocation_checked(calloc(file->constant_count, 1)),
        .frame = {.locals = slots, .stack = slots + most_locals},
    };
    for (unsigned i = 0; i < file->method_count && !verifier.failed; i++)
        if (file->methods[i].code != NULL)
            verify_method(&verifier, &file->methods[i], algorithm);
    free(verifier.protection);
    free(slots);
    return !verifier.failed;
}

bool verify_class(const ClassFile *file, const VerifierEnvironment *environment, Buffer *message) {
    if (file->major_version >= MAJOR_JAVA_6) {
        size_t start = message->length;
        if (verify_methods(file, environment, message, verify_by_checking))
            return true;
        /* Only Java 6 may do without sound stack maps (JVMS 4.10). A failed load is final. */
        if (file->major_version > MAJOR_JAVA_6 || message->length == start)
            return false;
        buffer_truncate(message, start);
    }
    return verify_methods(file, environment, message, verify_by_inference);
}
