#include "runtime-lib/jdk.h"

#include "runtime-lib/boot.h"
#include "runtime-lib/natives.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Jdk jdk;
int jdk_version;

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

void jdk_locate(void) {
    const char *home = getenv("JAVA_HOME");
    if (home == NULL || *home == '\0')
        home = home_from_path();
    jdk.home = realpath(home, NULL);
    jdk.version = jdk.home != NULL ? read_version(jdk.home) : NULL;
    if (jdk.version == NULL)
        boot_fail("%s is not a JDK: it has no `release` file with a JAVA_VERSION.\n%s", home, REMEDY);
    jdk_version = (int)strtol(jdk.version, NULL, 10);
    if (jdk_version != 17 && jdk_version != 21 && jdk_version != 25)
        boot_fail("%s is JDK %s, which Bobbin does not support.\n%s", home, jdk.version, REMEDY);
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

KnownMethod *jdk_direct_buffer_constructor(void) {
    static KnownMethod int_sized = {.class = "java/nio/DirectByteBuffer", .name = "<init>", .descriptor = "(JI)V"};
    static KnownMethod long_sized = {.class = "java/nio/DirectByteBuffer", .name = "<init>", .descriptor = "(JJ)V"};
    return jdk_version == 17 ? &int_sized : &long_sized;
}
