/* Linked into build/bobbin-counting, this counts how often each instruction runs, and how often straight after the one
 * before it. At exit it writes them to the file that BOBBIN_COUNTS names, for `choose`. Threads race on the counts,
 * which is close enough. */
#include "vm/classes/loader.h"
#include "vm/interpreter/rewrite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 1 << 23 };

typedef struct {
    const Instruction *ip;
    uint64_t runs, arrivals_in_order;
} Count;

static Count counts[CAPACITY];

static Count *count_of(const Instruction *ip) {
    size_t index = (uintptr_t)ip / sizeof *ip % CAPACITY;
    while (counts[index].ip != NULL && counts[index].ip != ip)
        index = (index + 1) % CAPACITY;
    counts[index].ip = ip;
    return &counts[index];
}

static bool wants_all(const Code *code, const Instruction *ip) { return true; }

static void count_current(Thread *self) {
    static __thread const Instruction *expected;
    Count *count = count_of(self->ip);
    count->runs++;
    count->arrivals_in_order += self->ip == expected;
    expected = self->ip + 1;
}

static void write_code(FILE *file, const Code *code) {
    for (const Instruction *ip = code->instructions; ip < code->instructions + code->instruction_count; ip++)
        fprintf(file, "%s %" PRIu64 " %" PRIu64 "\n", opcodes[ip->opcode].name, count_of(ip)->runs,
                count_of(ip)->arrivals_in_order);
}

__attribute__((constructor)) static void start_counting(void) {
    hook_install(HOOK_TRACE, (HookClient){wants_all, count_current});
}

__attribute__((destructor)) static void write_counts(void) {
    const char *path = getenv("BOBBIN_COUNTS");
    FILE *file = path != NULL ? fopen(path, "w") : NULL;
    if (file == NULL) {
        fputs("bobbin-counting: set BOBBIN_COUNTS to a file that can be written\n", stderr);
        return;
    }
    for (Loader *loader = &boot_loader; loader != NULL; loader = loader->next)
        for (Class *class = loader->classes; class != NULL; class = class->next)
            for (Method *method = class->methods; method < class->methods + class->method_count; method++)
                if (method->code != NULL)
                    write_code(file, method->code);
    fclose(file);
}
