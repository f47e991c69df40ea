/* runtime-lib/launcher/command.h: what the user asked for. Reading the command line also fills in vm_options and
 * boot_options. A mistake exits with a message that gives the remedy, and so do options such as --help. */
#pragma once

#include "runtime-lib/launcher/arguments.h"

/* The numbers are those of sun.launcher.LauncherHelper. */
typedef enum { LAUNCH_CLASS = 1, LAUNCH_JAR, LAUNCH_MODULE, LAUNCH_SOURCE } LaunchMode;

typedef struct {
    LaunchMode mode;
    const char *target;     /* A class, a jar, or module[/class]. For a source file, the JDK's source launcher. */
    const char *class_path; /* NULL if none was given. */
    StringList arguments;   /* For main. */
    bool disassemble;       /* List the main class, and do not run it. */
    bool dry_run;           /* Find main, and do not call it. */
    const char *settings;   /* The -XshowSettings option, or NULL. */

    /* Any of these takes the place of a program. */
    bool list_modules, validate_modules;
    const char *described_module;
    const char *version_option; /* As it was spelled. */
} Command;

extern Command command;

static inline bool command_is_query(void) {
    return command.list_modules || command.validate_modules || command.described_module != NULL ||
           command.version_option != NULL;
}

/* Also locates the JDK. */
void command_parse(int count, char **words);

/* Applies options up to the first word that is not one, and returns that; NULL if there is none. */
const char *options_apply(Arguments *arguments);
void options_print_usage(bool to_stdout);
void options_print_version(const char *option);
