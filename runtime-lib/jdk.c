#include "runtime-lib/jdk.h"

#include "runtime-lib/boot.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Jdk jdk;

static const char REMEDY[] = "Set JAVA_HOME to the folder of a JDK 17, 21 or 25, such as one under /usr/lib/jvm.";

static const char *home_from_path(void) {
    StringList folders = {0};
    string_list_split(&folders, getenv("PATH") != NULL ? getenv("PATH") : "", ':');
    for (size_t i = 0; i < folders.count; i++) {
        char *java = text_format("%s/java", *folders.items[i] != '\0' ? folders.items[i] : ".");
        char *home = access(java, X_OK) == 0 ? realpath(java, NULL) : NULL;
        free(java);
        if (home != NULL && text_ends_with(home, "/bin/java")) {
            home[strlen(home) - strlen("/bin/java")] = '\0';
            return home;
        }
        free(home);
    }
    boot_fail("No JDK found: JAVA_HOME is not set, and no JDK's java is on PATH.\n%s", REMEDY);
}

/* The JAVA_VERSION line of the JDK's `release` file, or NULL. */
static char *read_version(const char *home) {
    char *path = text_format("%s/release", home), *version = NULL, line[256];
    FILE *release = fopen(path, "re");
    free(path);
    if (release == NULL)
        return NULL;
    while (version == NULL && fgets(line, sizeof line, release) != NULL)
        sscanf(line, "JAVA_VERSION=\"%m[^\"]", &version);
    fclose(release);
    return version;
}

static void set_traits(int release) {
    static KnownMethod int_sized = {.class = "java/nio/DirectByteBuffer", .name = "<init>", .descriptor = "(JI)V"};
    static KnownMethod long_sized = {.class = "java/nio/DirectByteBuffer", .name = "<init>", .descriptor = "(JJ)V"};
    enum { CLASS_VERSION_OF_17 = 61 };
    jdk.class_version = (uint16_t)(CLASS_VERSION_OF_17 + release - 17);
    jdk.jni_version = (release == 17 ? 10 : release == 21 ? 21 : 24) << 16;
    jdk.management_version = release == 17 ? "3.0" : "4.0";
    jdk.source_launcher = release < 25 ? "jdk.compiler/com.sun.tools.javac.launcher.Main"
                                       : "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher";
    jdk.direct_buffer_constructor = release == 17 ? &int_sized : &long_sized;

    jdk.stops_threads = jdk.groups_list_threads = jdk.numbers_lambdas = jdk.terse_errors = release == 17;
    jdk.previews_main = release == 21;
    jdk.has_virtual_threads = jdk.reflects_by_handles = jdk.has_type_switch = release >= 21;
    jdk.unmounts_in_monitors = jdk.mirrors_have_modifiers = jdk.has_class_frame_info = release >= 25;
    jdk.checks_native_access = jdk.relaxes_main = jdk.names_bad_receivers = release >= 25;
}

void jdk_locate(void) {
    const char *home = getenv("JAVA_HOME");
    if (home == NULL || *home == '\0')
        home = home_from_path();
    jdk.home = realpath(home, NULL);
    jdk.version = jdk.home != NULL ? read_version(jdk.home) : NULL;
    if (jdk.version == NULL)
        boot_fail("%s is not a JDK: it has no `release` file with a JAVA_VERSION.\n%s", home, REMEDY);
    jdk.release = (int)strtol(jdk.version, NULL, 10);
    if (jdk.release != 17 && jdk.release != 21 && jdk.release != 25)
        boot_fail("%s is JDK %s, which Bobbin does not support.\n%s", home, jdk.version, REMEDY);
    set_traits(jdk.release);
}

void *jdk_libjava(void) {
    static void *libjava; /* Set during start-up, while there is one thread. */
    if (libjava == NULL) {
        char *path = text_format("%s/lib/libjava.so", jdk.home);
        libjava = dlopen(path, RTLD_LAZY);
        free(path);
    }
    if (libjava == NULL)
        boot_fail("Cannot load the JDK's native library: %s\n%s", dlerror(), REMEDY);
    return libjava;
}
