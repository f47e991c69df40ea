#include "runtime-lib/seeded/replay.h"

#include "runtime-lib/launcher/command.h"
#include "runtime-lib/seeded/seeded.h"

#include <inttypes.h>
#include <string.h>

static void append_quoted(Buffer *text, const char *word) {
    static const char HARMLESS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*word != '\0' && word[strspn(word, HARMLESS)] == '\0') {
        buffer_append_text(text, word);
        return;
    }
    buffer_append_char(text, '\'');
    for (; *word != '\0'; word++) {
        if (*word == '\'')
            buffer_append_text(text, "'\\'");
        buffer_append_char(text, *word);
    }
    buffer_append_char(text, '\'');
}

/* How many words, from this one on, make up an option that the replay must not repeat. */
static int seeded_option_length(const char *word) {
    static const char *const OPTIONS[] = {"--explore", "--schedule", "--step-limit"};
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        const char *rest = text_starts_with(word, OPTIONS[i]) ? word + strlen(OPTIONS[i]) : "?";
        if (*rest == '=' || *rest == '\0')
            return *rest == '=' ? 1 : 2;
    }
    return 0;
}

static void append_arguments(Buffer *text, uint64_t seed, bool with_step_limit) {
    buffer_printf(text, " --schedule=%" PRIu64, seed);
    if (with_step_limit)
        buffer_printf(text, " --step-limit=%" PRIu64, seeded_options.step_limit);
    const char *first_for_main = command.arguments.count > 0 ? command.arguments.items[0] : NULL;
    bool is_for_main = false;
    for (char **word = seeded_options.words + 1; *word != NULL; word++) {
        is_for_main |= *word == first_for_main;
        int length = is_for_main ? 0 : seeded_option_length(*word);
        if (length > 0) {
            word += length - 1;
            continue;
        }
        buffer_append_char(text, ' ');
        append_quoted(text, *word);
    }
    buffer_append_char(text, '\n');
}

void replay_describe(Buffer *text, uint64_t seed, bool with_step_limit) {
    const char *program = seeded_options.words[0], *slash = strrchr(program, '/');
    buffer_append_text(text, "Replay it:\n  ");
    append_quoted(text, program);
    append_arguments(text, seed, with_step_limit);
    buffer_append_text(text, "Replay it in gdb:\n  ");
    append_quoted(text, text_format("%.*sbobbin-gdb", slash != NULL ? (int)(slash + 1 - program) : 0, program));
    buffer_append_text(text, " --");
    append_arguments(text, seed, with_step_limit);
}
