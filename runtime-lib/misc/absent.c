/* Services that Bobbin lacks, where the library takes no for an answer. docs/unsupported.md says what follows. */
#include "runtime-lib/natives.h"
#include "vm/java_string.h"

/* Class-data sharing. With no seed, Set.of and Map.of take their order from the clock. */
NATIVES(CDS_natives, "jdk/internal/misc/CDS", {"isDumpingClassList0", NULL, NULL}, {"isDumpingArchive0", NULL, NULL},
        {"isSharingEnabled0", NULL, NULL}, {"getCDSConfigStatus", NULL, NULL}, {"getRandomSeedForDumping", NULL, NULL},
        {"initializeFromArchive", NULL, NULL}, {"defineArchivedModules", NULL, NULL},
        {"logLambdaFormInvoker", NULL, NULL}, {"needsClassInitBarrier0", NULL, NULL});

NATIVES(CgroupMetrics_natives, "jdk/internal/platform/CgroupMetrics", {"isUseContainerSupport", NULL, NULL},
        {"isContainerized0", NULL, NULL});

/* With no vector registers to offer, the Vector API runs its plain Java loops. */
static int32_t VectorSupport_getMaxLaneCount(Thread *self, Object *element_type) { return -1; }
static Object *VectorSupport_getCPUFeatures(Thread *self) { return string_new(self, ""); }

NATIVES(VectorSupport_natives, "jdk/internal/vm/vector/VectorSupport", {"registerNatives", NULL, NULL},
        {"getMaxLaneCount", NULL, VectorSupport_getMaxLaneCount},
        {"getCPUFeatures", NULL, VectorSupport_getCPUFeatures});
