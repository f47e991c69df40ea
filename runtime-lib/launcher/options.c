/* The launcher's options. To add one, add a row to OPTIONS: parsing and --help both read that table. */
#include "vm/options.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/lang/assertions.h"
#include "runtime-lib/launcher/command.h"
#include "runtime-lib/natives.h"
#include "runtime-lib/seeded/seeded.h"
#include "threads/event.h"
#include "vm/observe/observe.h"
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One option as the user wrote it. */
typedef struct {
    const char *word;
    const char *value;  /* Empty for an option that takes none. */
    const void *detail; /* From the option's row: what to set, for most. */
    Arguments *rest;
} Given;

typedef struct {
    /* Separated by spaces. The last character of a spelling may say where its value is:
     *   "-Xmx*"  in the rest of the word;
     *   "-cp+"   in the next word, or after "=" if the option begins with two dashes. */
    const char *spellings;
    void (*apply)(Given given);
    const void *detail;
    const char *usage, *help; /* For --help. A row with no spellings is a heading. */
} Option;

static void ignore(Given given) {}
static void turn_on(Given given) { *(bool *)given.detail = true; }
static void turn_off(Given given) { *(bool *)given.detail = false; }
static void disable_files(Given given) { given.rest->files_disabled = true; }
static void refuse(Given given) { boot_fail("Bobbin does not support %s: %s", (const char *)given.detail, given.word); }

static size_t parse_size(Given given) {
    static const char UNITS[] = "kmgt";
    char *end;
    errno = 0;
    size_t size = strtoull(given.value, &end, 10);
    const char *unit = *end != '\0' ? strchr(UNITS, tolower((unsigned char)*end)) : NULL;
    int shift = unit != NULL ? 10 * (int)(unit - UNITS + 1) : 0;
    if (!isdigit((unsigned char)*given.value) || errno != 0 || end[unit != NULL] != '\0' ||
        size > (size_t)INT64_MAX >> shift)
        boot_fail("Invalid size in %s\nGive a whole number, with k, m or g after it for larger units.", given.word);
    return size << shift;
}

static void set_size(Given given) { *(size_t *)given.detail = parse_size(given); }

static uint64_t parse_number(Given given, uint64_t least) {
    char *end;
    errno = 0;
    uint64_t number = strtoull(given.value, &end, 10);
    if (!isdigit((unsigned char)*given.value) || errno != 0 || *end != '\0' || number < least || number > INT64_MAX)
        boot_fail("Invalid number in %s\nGive a whole number, %d or more.", given.word, (int)least);
    return number;
}

static void set_count(Given given) { *(uint64_t *)given.detail = parse_number(given, 1); }

static void set_seed(Given given) {
    seeded_options.has_seed = true;
    seeded_options.seed = parse_number(given, 0);
}

/* The position of the value among `choices`, which are separated by "|". */
static int parse_choice(Given given, const char *choices) {
    int position = 0;
    for (const char *choice = choices; *choice != '\0'; position++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(given.value) && text_starts_with(choice, given.value))
            return position;
        choice += length + (choice[length] == '|');
    }
    boot_fail("Invalid value in %s\nGive one of %s.", given.word, choices);
}

static void set_null_checks(Given given) { vm_options.explicit_null_checks = parse_choice(given, "trap|explicit"); }
static void set_on_deadlock(Given given) { vm_options.on_deadlock = parse_choice(given, "report|halt|ignore"); }

static void set_text(Given given) { *(const char **)given.detail = given.value; }

/* The name must follow "=". Otherwise `--timeline Main.java 3` would overwrite the program. */
static void set_output_file(Given given) {
    if (*given.value == '\0')
        boot_fail("%s needs the name of a file to write.\nPut it after \"=\", with no space.", given.word);
    set_text(given);
}

static void set_trace_start(Given given) { observe_options.from_boot = parse_choice(given, "main|boot"); }
static void set_trace_color(Given given) { observe_options.trace_color = parse_choice(given, "auto|always|never"); }

static void add_trace_categories(Given given) {
    StringList choices = {0}, names = {0};
    for (EventCategory category = 0; category < CATEGORY_COUNT; category++)
        string_list_add(&choices, event_category_name(category));
    string_list_add(&choices, "all");
    string_list_split(&names, given.value, ',');
    size_t next = 0;
    do {
        given.value = next < names.count ? names.items[next] : "";
        int category = parse_choice(given, string_list_join(&choices, '|'));
        observe_options.trace_mask |= category == CATEGORY_COUNT ? (1U << CATEGORY_COUNT) - 1 : 1U << category;
    } while (++next < names.count);
}

static void set_class_path(Given given) { command.class_path = class_path_expand(given.value); }
static void launch_jar(Given given) { command.mode = LAUNCH_JAR; }
static void append_boot_class_path(Given given) { string_list_split(&boot_options.boot_class_path, given.value, ':'); }

static void launch_module(Given given) {
    command.mode = LAUNCH_MODULE;
    command.target = given.value;
}

static void define_property(Given given) {
    static const char CLASS_PATH[] = "java.class.path=";
    if (text_starts_with(given.value, CLASS_PATH))
        command.class_path = given.value + strlen(CLASS_PATH);
    else
        string_list_add(&boot_options.properties, given.value);
}

/* Most module options only pass their value to the library, as the property that the row names. */
static void set_property(Given given) {
    string_list_add(&boot_options.properties, text_format("%s=%s", (const char *)given.detail, given.value));
}

/* An option that may be repeated sets "key.0", "key.1" and so on. */
static void add_numbered_property(Given given) {
    int number = 0;
    for (size_t i = 0; i < boot_options.properties.count; i++)
        number += text_starts_with(boot_options.properties.items[i], given.detail);
    string_list_add(&boot_options.properties, text_format("%s%d=%s", (const char *)given.detail, number, given.value));
}

static void patch_module(Given given) {
    string_list_add(&boot_options.patches, given.value);
    add_numbered_property(given);
}

static void add_property(Given given) { string_list_add(&boot_options.properties, given.detail); }

static void launch_source(Given given) {
    command.mode = LAUNCH_SOURCE;
    set_property(given);
}

static void set_direct_memory(Given given) {
    string_list_add(&boot_options.properties, text_format("sun.nio.MaxDirectMemorySize=%zu", parse_size(given)));
}

static void enable_assertions(Given given) { assertions_set(*given.value != '\0' ? given.value : NULL, true); }
static void disable_assertions(Given given) { assertions_set(*given.value != '\0' ? given.value : NULL, false); }
static void enable_system_assertions(Given given) { assertions_set_system(true); }
static void disable_system_assertions(Given given) { assertions_set_system(false); }

/* As with `java`, two dashes print to stdout and one to stderr. Build tools read the first line. */
void options_print_version(const char *option) {
    bool two_dashes = option[1] == '-';
    jdk_locate();
    FILE *out = two_dashes ? stdout : stderr;
    fprintf(out, two_dashes ? "openjdk %s\n" : "openjdk version \"%s\"\n", jdk.version);
    fprintf(out, "Bobbin %s (64-Bit, interpreted mode) on the class library of %s\n", BOBBIN_VERSION, jdk.home);
    fflush(out);
}

static void show_version(Given given) { options_print_version(given.word); }
static void keep_word(Given given) { *(const char **)given.detail = given.word; }

static void validate_modules(Given given) {
    command.validate_modules = true;
    set_property(given);
}

static void print_help(Given given) {
    options_print_usage(given.word[1] == '-');
    exit(EXIT_SUCCESS);
}

static void print_natives(Given given) {
    natives_print();
    exit(EXIT_SUCCESS);
}

/* The first row that matches is taken. */
// clang-format off
static const Option OPTIONS[] = {
    {NULL, NULL, NULL, NULL, "Bobbin's own options"},
    {"--plain", turn_on, &vm_options.plain, "--plain", "run one instruction per bytecode, with no optimisation"},
    {"--gc-stress", turn_on, &vm_options.gc_stress, "--gc-stress", "from main on, collect at every allocation site"},
    {"--null-checks+", set_null_checks, NULL, "--null-checks=trap|explicit", "find nulls by SIGSEGV, or by a test"},
    {"--on-deadlock+", set_on_deadlock, NULL, "--on-deadlock=report|halt|ignore", "what to do when threads hang"},
    {"--finalize-on-exit", turn_on, &vm_options.finalize_on_exit,
     "--finalize-on-exit", "run finalizers after the shutdown hooks"},
    {"--schedule+", set_seed, NULL, "--schedule=SEED", "run one thread at a time, in the order that the seed picks"},
    {"--explore+", set_count, &seeded_options.run_count, "--explore=N", "try N seeds, and report the first that fails"},
    {"--step-limit+", set_count, &seeded_options.step_limit, "--step-limit=N", "fail a seeded run after N steps"},
    {"--list-natives", print_natives, NULL, "--list-natives", "list the native methods that Bobbin implements"},

    {NULL, NULL, NULL, NULL, "Watching a run"},
    {"--trace+", add_trace_categories, NULL, "--trace=KIND,...",
     "print events: bytecode, call, class, thread, monitor, interrupt,\n"
     "                                    park, safepoint, gc, trap, shutdown, fiber or all"},
    {"--trace-filter+", set_text, &observe_options.trace_filter,
     "--trace-filter=PATTERN,...", "only in these, such as Main.run or java.util.*"},
    {"--trace-start+", set_trace_start, NULL, "--trace-start=main|boot", "whether to leave out the library's start-up"},
    {"--trace-file=* --trace-file", set_output_file, &observe_options.trace_file,
     "--trace-file=FILE", "write the trace there, not to stderr"},
    {"--trace-color+", set_trace_color, NULL, "--trace-color=auto|always|never", "auto means on a terminal"},
    {"--timeline=* --timeline", set_output_file, &observe_options.timeline_file,
     "--timeline=FILE.html|FILE.json", "draw the threads on a page, or for Perfetto"},
    {"--stats", turn_on, &observe_options.stats, "--stats", "print the VM's counts at exit"},
    {"--disassemble", turn_on, &command.disassemble,
     "--disassemble", "list the class's bytecode and instructions, and run nothing"},

    {NULL, NULL, NULL, NULL, "Options as for java"},
    {"-cp+ -classpath+ --class-path+", set_class_path, NULL,
     "-cp, --class-path PATH", "folders, jars and folder/*, separated by colons"},
    {"-jar", launch_jar, NULL, NULL, NULL},
    {"-m+ --module+", launch_module, NULL, NULL, NULL},
    {"-D*", define_property, NULL, "-DNAME=VALUE", "set a system property"},
    {"-ea -ea:* -enableassertions -enableassertions:*", enable_assertions, NULL,
     "-ea[:CLASS|:PACKAGE...]", "enable assertions; -da disables them"},
    {"-da -da:* -disableassertions -disableassertions:*", disable_assertions, NULL, NULL, NULL},
    {"-esa -enablesystemassertions", enable_system_assertions, NULL, "-esa", "enable assertions in the JDK's classes"},
    {"-dsa -disablesystemassertions", disable_system_assertions, NULL, NULL, NULL},
    {"-Xmx* -XX:MaxHeapSize=*", set_size, &vm_options.maximum_heap, "-XmxSIZE", "the largest heap, such as 512m"},
    {"-Xms* -XX:InitialHeapSize=*", set_size, &vm_options.initial_heap, "-XmsSIZE", "the initial heap"},
    {"-Xss*", set_size, &vm_options.stack_size, "-XssSIZE", "each thread's stack"},
    {"-XX:MaxDirectMemorySize=*", set_direct_memory, NULL, NULL, NULL},
    {"-XX:-ShowCodeDetailsInExceptionMessages", turn_on, &boot_options.bare_null_messages, NULL, NULL},
    {"--finalization=disabled", turn_on, &vm_options.no_finalization, NULL, NULL},
    {"-XX:ActiveProcessorCount=*", set_size, &boot_options.processor_count, NULL, NULL},
    {"-verbose -verbose:class", turn_on, &vm_options.verbose_class, "-verbose:class", "print each class as it loads"},
    {"-verbose:gc -verbosegc", turn_on, &vm_options.verbose_gc, "-verbose:gc", "print each collection"},
    {"--enable-preview", turn_on, &vm_options.enable_preview, "--enable-preview", "allow the JDK's preview features"},
    {"--source+", launch_source, "jdk.internal.javac.source", "--source VERSION", "run a source file of that version"},
    {"-Xverify:none -noverify", turn_off, &vm_options.verify, "-Xverify:none", "do not verify classes"},
    {"-Xbootclasspath/a:*", append_boot_class_path, NULL, "-Xbootclasspath/a:PATH", "more folders and jars for the boot loader"},
    {"--disable-@files", disable_files, NULL, "@FILE", "read more arguments from a file"},
    {"-version --version", keep_word, &command.version_option, "-version", "print the version"},
    {"-XshowSettings -XshowSettings:*", keep_word, &command.settings,
     "-XshowSettings", "print the properties and the locale"},
    {"--dry-run", turn_on, &command.dry_run, "--dry-run", "find the main method, and do not run it"},
    {"-showversion --show-version", show_version, NULL, NULL, NULL},
    {"-h -help --help -? -X --help-extra", print_help, NULL, "--help", "print this text"},

    {NULL, NULL, NULL, NULL, "Modules"},
    {"-p+ --module-path+", set_property, "jdk.module.path", "-p, --module-path PATH", "where to find modules"},
    {"--add-modules+", add_numbered_property, "jdk.module.addmods.", "--add-modules M,...", "resolve these too"},
    {"--add-reads+", add_numbered_property, "jdk.module.addreads.", "--add-reads M=OTHER", "let M read OTHER"},
    {"--add-exports+", add_numbered_property, "jdk.module.addexports.",
     "--add-exports M/PACKAGE=OTHER", "export a package; OTHER may be ALL-UNNAMED"},
    {"--add-opens+", add_numbered_property, "jdk.module.addopens.",
     "--add-opens M/PACKAGE=OTHER", "open a package to reflection"},
    {"--patch-module+", patch_module, "jdk.module.patch.", "--patch-module M=PATH", "override a module's classes"},
    {"--enable-native-access+", add_numbered_property, "jdk.module.enable.native.access.",
     "--enable-native-access M,...", "let them use native code with no warning"},
    {"--list-modules", turn_on, &command.list_modules, "--list-modules", "list the modules that can be found"},
    {"-d+ --describe-module+", set_text, &command.described_module, "-d, --describe-module M", "describe one of them"},
    {"--validate-modules", validate_modules, "jdk.module.validation", NULL, NULL},
    {"--show-module-resolution", add_property, "jdk.module.showModuleResolution=true", NULL, NULL},
    {"--upgrade-module-path+", set_property, "jdk.module.upgrade.path", NULL, NULL},
    {"--limit-modules+", set_property, "jdk.module.limitmods", NULL, NULL},
    {"--illegal-native-access+", set_property, "jdk.module.illegal.native.access", NULL, NULL},
    {"--sun-misc-unsafe-memory-access+", set_property, "sun.misc.unsafe.memory.access", NULL, NULL},

    {"-javaagent:* -agentlib:* -agentpath:* -Xrun*", refuse, "agents", NULL, NULL},
    {"-XX:StartFlightRecording*", refuse, "Flight Recorder", NULL, NULL},
    {"-splash:*", refuse, "splash screens", NULL, NULL},
    {"-XX:* -Xint -Xmixed -Xcomp -Xbatch -server -client -Xshare:* -Xmn* -Xnoclassgc -Xrs -Xlog* -Xcheck:jni -Xdiag "
     "-Xdebug -Xverify -Xverify:all -Xverify:remote -verbose:jni -verbose:module --illegal-access=* "
     "--finalization=enabled", ignore, NULL, NULL, NULL},
};
// clang-format on

enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

void options_print_usage(bool to_stdout) {
    FILE *out = to_stdout ? stdout : stderr;
    fputs("Usage: bobbin [options] MainClass [arguments]\n"
          "       bobbin [options] path/to/Main.class [arguments]\n"
          "       bobbin [options] Main.java [arguments]\n"
          "       bobbin [options] -jar FILE.jar [arguments]\n"
          "       bobbin [options] -m MODULE[/MainClass] [arguments]\n",
          out);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->spellings == NULL)
            fprintf(out, "\n%s:\n", option->help);
        else if (option->usage != NULL)
            fprintf(out, "  %-33s %s\n", option->usage, option->help);
    }
    fputs("\nOptions that only tune HotSpot, such as -Xint and -XX:+UseG1GC, are ignored.\n"
          "The class library is that of JAVA_HOME, else of the java on PATH: JDK 17, 21 or 25.\n",
          out);
}

/* If the word is that spelling, returns its value, which may consume the next word. Otherwise NULL. */
static const char *match_spelling(const char *spelling, size_t length, const char *word, Arguments *rest) {
    char form = spelling[length - 1];
    length -= form == '*' || form == '+';
    if (strncmp(word, spelling, length) != 0)
        return NULL;
    const char *tail = word + length;
    if (form != '+')
        return form == '*' || *tail == '\0' ? tail : NULL;
    if (*tail != '\0')
        return *tail == '=' && word[1] == '-' ? tail + 1 : NULL;
    const char *value = arguments_next(rest);
    if (value == NULL)
        boot_fail("%s needs a value after it.\nRun bobbin --help to see the options.", word);
    return value;
}

/* Keeps the option for the library, as one word. HotSpot's list lacks those that say what to run, and so does this. */
static void record(const Option *option, Given given) {
    if (option->apply == set_class_path || option->apply == launch_jar || option->apply == launch_module ||
        option->apply == launch_source)
        return;
    const char *name = strcmp(given.word, "-p") == 0 ? "--module-path" : given.word;
    bool one_word = given.value >= given.word && given.value <= given.word + strlen(given.word);
    string_list_add(&boot_options.vm_arguments, one_word ? given.word : text_format("%s=%s", name, given.value));
}

static void apply(const char *word, Arguments *rest) {
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        for (const char *spelling = option->spellings; spelling != NULL && *spelling != '\0';) {
            size_t length = strcspn(spelling, " ");
            Given given = {word, match_spelling(spelling, length, word, rest), option->detail, rest};
            if (given.value != NULL) {
                option->apply(given);
                record(option, given);
                return;
            }
            spelling += length + (spelling[length] == ' ');
        }
    }
    boot_fail("Unrecognized option: %s\nRun bobbin --help to see the options.", word);
}

const char *options_apply(Arguments *arguments) {
    const char *word, *earlier_target = command.target;
    while ((word = arguments_next(arguments)) != NULL && *word == '-') {
        apply(word, arguments);
        if (command.target != earlier_target) /* -m ends the options, as a class's name does. */
            return command.target;
    }
    return word;
}
