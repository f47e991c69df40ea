#include "runtime-lib/launcher/command.h"

#include "classfile/classfile.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/boot_path.h"
#include "runtime-lib/jdk.h"
#include "vm/options.h"
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Command command = {.mode = LAUNCH_CLASS};

/* `note` begins the line by which `java` tells that it has read the variable. */
static void apply_variable(const char *name, const char *note) {
    const char *value = getenv(name);
    if (value == NULL)
        return;
    fprintf(stderr, "%sPicked up %s: %s\n", note, name, value);
    LaunchMode mode = command.mode;
    Arguments arguments = arguments_from_variable(name, value);
    if (options_apply(&arguments) != NULL || command.mode != mode)
        boot_fail("Cannot specify what to run in the environment variable %s.\nGive only options there.", name);
}

static void add_property(const char *key, const char *value) {
    string_list_add(&boot_options.properties, text_format("%s=%s", key, value));
}

/* out/demo/Hello.class runs the class that the file declares, demo.Hello, with `out` first on the class path. */
static void launch_class_file(const char *path) {
    char *root = realpath(path, NULL);
    if (root == NULL)
        boot_fail("Could not find the class file %s: %s.", path, strerror(errno));
    Span bytes = file_map(root);
    if (bytes.data == NULL)
        boot_fail("%s is empty or cannot be read.\nCompile it again.", path);
    Arena arena = {0};
    ClassFileError error;
    ClassFileOptions options = {.preview_enabled = vm_options.enable_preview, .name = path};
    options.newest_major = jdk.class_version;
    const ClassFile *file = classfile_parse(&arena, bytes.data, bytes.length, options, &error);
    if (file == NULL)
        boot_fail("Could not load %s: %s\nCompile it again, with javac --release %d.", path, error.message,
                  jdk.release);
    char *ending = text_format("/%s.class", file->name);
    if (!text_ends_with(root, ending))
        boot_fail("%s holds the class %s, so its path must end in %s.\n"
                  "Compile with javac -d FOLDER, which makes a folder for each package.",
                  path, file->name, ending + 1);
    root[strlen(root) - strlen(ending) + 1] = '\0';
    command.class_path = command.class_path == NULL ? root : text_format("%s:%s", root, command.class_path);
    command.target = file->name;
    free(ending);
    arena_free(&arena);
}

/* The VM has the package `bobbin` built in, but the compiler reads it from the jar: beside this program in a build
 * folder, or where `make install` puts it. Other source files keep the class path that `java` would give them. */
static void offer_own_package(const char *source_path) {
    static const char *const PLACES[] = {"bobbin.jar", "../share/bobbin/bobbin.jar"};
    Span source = file_map(source_path);
    if (source.data == NULL || memmem(source.data, source.length, "bobbin.", strlen("bobbin.")) == NULL)
        return;
    char *program = realpath("/proc/self/exe", NULL);
    const char *folder = dirname(program);
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        char *jar = text_format("%s/%s", folder, PLACES[i]);
        if (access(jar, R_OK) == 0)
            command.class_path = text_format("%s:%s", command.class_path != NULL ? command.class_path : ".", jar);
        free(jar);
    }
    free(program);
}

/* The compiler's own launcher runs, with the file as its first argument. */
static void launch_source_file(const char *path) {
    if (command.disassemble)
        boot_fail("--disassemble takes a class, not a source file.\nCompile %s with javac first.", path);
    command.mode = LAUNCH_SOURCE;
    command.target = jdk.source_launcher;
    string_list_add(&command.arguments, path);
    offer_own_package(path);
    Arguments modules = arguments_from_variable("", "--add-modules=ALL-DEFAULT");
    options_apply(&modules);
}

static void choose_target(const char *word) {
    command.target = word;
    if (command.mode == LAUNCH_JAR) {
        if (access(word, R_OK) != 0)
            boot_fail("Unable to access jarfile %s", word);
        command.class_path = word;
    } else if (command.mode == LAUNCH_MODULE) {
        add_property("jdk.module.main", text_format("%.*s", (int)strcspn(word, "/"), word));
    } else if (command.mode == LAUNCH_SOURCE || (text_ends_with(word, ".java") && access(word, F_OK) == 0)) {
        launch_source_file(word);
    } else if (text_ends_with(word, ".class")) {
        launch_class_file(word);
    }
}

void command_parse(int count, char **words) {
    if (getenv("CLASSPATH") != NULL)
        command.class_path = class_path_expand(getenv("CLASSPATH"));
    apply_variable("JAVA_TOOL_OPTIONS", "");
    apply_variable("JDK_JAVA_OPTIONS", "NOTE: ");
    Arguments arguments = {.words = {.items = (const char **)words, .count = count}};
    const char *word = options_apply(&arguments);
    if (word == NULL && !command_is_query()) {
        options_print_usage(false);
        exit(EXIT_FAILURE);
    }
    apply_variable("_JAVA_OPTIONS", "");
    if (vm_options.maximum_heap != 0 && vm_options.initial_heap > vm_options.maximum_heap)
        boot_fail("The initial heap size, -Xms, is larger than the maximum, -Xmx.");

    jdk_locate();
    if (command_is_query())
        return;
    choose_target(word);
    arguments.files_disabled = true;
    while ((word = arguments_next(&arguments)) != NULL)
        string_list_add(&command.arguments, word);

    if (command.class_path != NULL)
        add_property("java.class.path", command.class_path);
    add_property("sun.java.launcher", "SUN_STANDARD");
    add_property("sun.java.command",
                 command.arguments.count == 0
                     ? command.target
                     : text_format("%s %s", command.target, string_list_join(&command.arguments, ' ')));
}
