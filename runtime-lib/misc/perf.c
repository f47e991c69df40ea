/* jdk.internal.perf.Perf. The library's counters count as usual, but no other process can read them. */
#include "runtime-lib/natives.h"
#include "threads/clock.h"
#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"

static Object *Perf_createLong(Thread *self, Object *perf, Object *name, int32_t variability, int32_t units,
                               int64_t value) {
    static KnownMethod wrap = {
        .class = "java/nio/ByteBuffer", .name = "wrap", .descriptor = "([B)Ljava/nio/ByteBuffer;"};
    Array *bytes = array_new_bytes(self, &value, sizeof value);
    return bytes != NULL ? call_known(self, &wrap, (Slot[]){slot_ref(bytes)}).ref : NULL;
}

static int64_t Perf_highResCounter(Thread *self, Object *perf) { return clock_now(); }
static int64_t Perf_highResFrequency(Thread *self, Object *perf) { return NANOS_PER_SECOND; }

NATIVES(Perf_natives, "jdk/internal/perf/Perf", {"registerNatives", NULL, NULL}, {"createLong", NULL, Perf_createLong},
        {"highResCounter", NULL, Perf_highResCounter}, {"highResFrequency", NULL, Perf_highResFrequency});
