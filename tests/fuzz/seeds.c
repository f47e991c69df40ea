/* Before a fuzzer starts, writes class files into the folder that BOBBIN_FUZZ_SEEDS names: the verifier's samples, and
 * small classes of the JDK. The unit tests' helpers are compiled in here, for every fuzzer to use. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "tests/unit/classfile/assembler.c"
#include "tests/unit/classfile/library.c"
#include "tests/unit/classfile/samples.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { LARGEST_SEED = 3000, JDK_CLASSES_PER_SEED = 40 };

static void write_seed(const char *folder, Span bytes, uint8_t major_version) {
    static unsigned count;
    Buffer path = {0};
    buffer_printf(&path, "%s/seed-%u.class", folder, count++);
    FILE *file = fopen(path.data, "wb");
    if (file == NULL) {
        perror(path.data);
        exit(1);
    }
    for (uint32_t i = 0; i < bytes.length; i++)
        fputc(i == 7 ? major_version : bytes.data[i], file);
    fclose(file);
    buffer_free(&path);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    const char *folder = getenv("BOBBIN_FUZZ_SEEDS");
    if (folder == NULL)
        return 0;
    for (unsigned i = 0; i < sample_count; i++)
        write_seed(folder, sample_build(&arena, &samples[i], 0),
                   samples[i].algorithms == INFERRED ? MAJOR_JAVA_5 : MAJOR_JAVA_8);
    ImageResource found;
    for (uint32_t cursor = 0, count = 0; image_next_class(library_image(), &cursor, &found);)
        if (found.bytes.length <= LARGEST_SEED && count++ % JDK_CLASSES_PER_SEED == 0)
            write_seed(folder, found.bytes, count % 3 == 0 ? MAJOR_JAVA_5 : found.bytes.data[7]);
    return 0;
}

/* The table of symbols lies in mapped memory, where the leak checker does not look. */
const char *leak_suppressions(void) __asm__("__lsan_default_suppressions");
const char *leak_suppressions(void) { return "leak:new_symbol"; }
