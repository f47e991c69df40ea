/* jdk.internal.misc.VM, and the small classes through which the library asks what this VM can do. */
#include "runtime-lib/boot.h"
#include "runtime-lib/natives.h"
#include "threads/clock.h"
#include "vm/classes/known.h"
#include "vm/classes/loader.h"
#include "vm/interpreter/stack.h"
#include "vm/java_string.h"
#include "vm/options.h"
#include <string.h>

/* Nanoseconds of wall-clock time since `seconds`, or -1 if that is more than 2^32 seconds away. */
static int64_t VM_getNanoTimeAdjustment(Thread *self, int64_t seconds) {
    const int64_t second = NANOS_PER_SECOND, limit = INT64_C(1) << 32;
    int64_t now = clock_wall(), difference = now / second - seconds;
    return difference >= limit || difference <= -limit ? -1 : difference * second + now % second;
}

static Array *VM_getRuntimeArguments(Thread *self) { return string_array_new(self, &boot_options.vm_arguments); }

/* Deserialisation resolves classes through the loader of the innermost frame that is not the JDK's. */
static Object *VM_latestUserDefinedLoader0(Thread *self) {
    for (Frame frame = stack_top(self); frame.method != NULL; frame = stack_caller(frame)) {
        Object *loader = frame.method->class->loader->object;
        if (loader != NULL &&
            strcmp(loader->class->name, "jdk/internal/loader/ClassLoaders$PlatformClassLoader") != 0 &&
            strcmp(loader->class->name, "jdk/internal/reflect/DelegatingClassLoader") != 0)
            return loader;
    }
    return NULL;
}

NATIVES(Management_argument_natives, "sun/management/VMManagementImpl",
        {"getVmArguments0", NULL, VM_getRuntimeArguments});
NATIVES(VM_natives, "jdk/internal/misc/VM", {"initialize", NULL, NULL},
        {"getNanoTimeAdjustment", NULL, VM_getNanoTimeAdjustment},
        {"getRuntimeArguments", NULL, VM_getRuntimeArguments},
        {"latestUserDefinedLoader0", NULL, VM_latestUserDefinedLoader0});

static bool PreviewFeatures_isPreviewEnabled(Thread *self) { return vm_options.enable_preview; }
static bool AtomicLong_VMSupportsCS8(Thread *self) { return true; }
static Object *VMSupport_getVMTemporaryDirectory(Thread *self) { return string_new(self, "/tmp"); }

NATIVES(PreviewFeatures_natives, "jdk/internal/misc/PreviewFeatures",
        {"isPreviewEnabled", NULL, PreviewFeatures_isPreviewEnabled});
NATIVES(AtomicLong_natives, "java/util/concurrent/atomic/AtomicLong",
        {"VMSupportsCS8", NULL, AtomicLong_VMSupportsCS8});
NATIVES(VMSupport_natives, "jdk/internal/vm/VMSupport",
        {"getVMTemporaryDirectory", NULL, VMSupport_getVMTemporaryDirectory});
