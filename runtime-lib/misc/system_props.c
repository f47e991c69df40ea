/* jdk.internal.util.SystemProps: the system properties that come from the VM. libjava supplies those of the host. */
#include "runtime-lib/boot.h"
#include "runtime-lib/jdk.h"
#include "runtime-lib/natives.h"
#include <stdlib.h>
#include <string.h>

static void add(StringList *pairs, const char *key, const char *value) {
    string_list_add(pairs, key);
    string_list_add(pairs, value);
}

static const char *library_path(void) {
    static const char SYSTEM_FOLDERS[] = "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib";
    const char *own_folders = getenv("LD_LIBRARY_PATH");
    return own_folders != NULL ? text_format("%s:%s", own_folders, SYSTEM_FOLDERS) : SYSTEM_FOLDERS;
}

/* Keys and values in turn. Java puts them in a map in this order, so the launcher's override the defaults. */
static Array *SystemProps_vmProperties(Thread *self) {
    static StringList pairs; /* Java asks once. */
    add(&pairs, "java.home", jdk.home);
    add(&pairs, "sun.boot.library.path", text_format("%s/lib", jdk.home));
    add(&pairs, "java.library.path", library_path());
    add(&pairs, "java.class.path", "");
    add(&pairs, "java.vm.name", "Bobbin");
    add(&pairs, "java.vm.vendor", "The Bobbin project");
    add(&pairs, "java.vm.version", BOBBIN_VERSION);
    add(&pairs, "java.vm.info", "interpreted mode");
    add(&pairs, "java.vm.specification.name", "Java Virtual Machine Specification");
    add(&pairs, "java.vm.specification.vendor", "Oracle Corporation");
    add(&pairs, "java.vm.specification.version", text_format("%d", jdk.release));
    add(&pairs, "jdk.debug", "release");
    /* Counts of the calls and branches inside method handles would serve only a compiler. */
    add(&pairs, "java.lang.invoke.MethodHandle.DONT_INLINE_THRESHOLD", "-1");
    add(&pairs, "java.lang.invoke.MethodHandle.PROFILE_GWT", "false");
    if (boot_options.boot_class_path.count > 0)
        add(&pairs, "jdk.boot.class.path.append", string_list_join(&boot_options.boot_class_path, ':'));
    for (size_t i = 0; i < boot_options.properties.count; i++) {
        const char *property = boot_options.properties.items[i], *end = strchrnul(property, '=');
        add(&pairs, text_format("%.*s", (int)(end - property), property), *end == '=' ? end + 1 : "");
    }
    return string_array_new(self, &pairs);
}

NATIVES(SystemProps_natives, "jdk/internal/util/SystemProps$Raw", {"vmProperties", NULL, SystemProps_vmProperties});
