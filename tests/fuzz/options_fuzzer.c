/* Reads any bytes as an argument file, and as the value of JAVA_TOOL_OPTIONS, and applies the options. */
#include "runtime-lib/boot.h"
#include "runtime-lib/launcher/command.h"
#include "tests/fuzz/refusals.h"

#include <stdlib.h>
#include <string.h>

static char *text;

static void apply_file(const char *path) {
    Arguments arguments = {0};
    string_list_add(&arguments.words, text_format("@%s", path));
    options_apply(&arguments);
}

static void apply_variable(const char *path) {
    Arguments arguments = arguments_from_variable("JAVA_TOOL_OPTIONS", text);
    arguments.files_disabled = true;
    options_apply(&arguments);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    command = (Command){0};
    boot_options = (BootOptions){0};
    text = strndup((const char *)bytes, length);
    run_until_exit(apply_file, bytes, length);
    run_until_exit(apply_variable, bytes, length);
    free(text);
    return 0;
}
