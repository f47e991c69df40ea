/* java.lang.ref: the collector clears references and lists them; Java's Reference Handler enqueues them. */
#include "runtime-lib/natives.h"
#include "vm/classes/known.h"
#include "vm/heap/heap.h"
#include "vm/options.h"

static KnownField referent = {.class = "java/lang/ref/Reference", .name = "referent"};

static Object *Reference_get0(Thread *self, Object *reference) { return field_get(reference, &referent).ref; }
static void Reference_clear0(Thread *self, Object *reference) { field_set(reference, &referent, slot_ref(NULL)); }

static bool Reference_refersTo0(Thread *self, Object *reference, Object *object) {
    return field_get(reference, &referent).ref == object;
}

static bool Reference_hasReferencePendingList(Thread *self) { return references_are_pending(); }
static Object *Reference_getAndClearReferencePendingList(Thread *self) { return references_take_pending(); }

NATIVES(Reference_natives, "java/lang/ref/Reference", {"get0", NULL, Reference_get0},
        {"clear0", NULL, Reference_clear0}, {"refersTo0", NULL, Reference_refersTo0},
        {"hasReferencePendingList", NULL, Reference_hasReferencePendingList},
        {"getAndClearReferencePendingList", NULL, Reference_getAndClearReferencePendingList},
        {"waitForReferencePendingList", NULL, references_await_pending});
NATIVES(PhantomReference_natives, "java/lang/ref/PhantomReference", {"clear0", NULL, Reference_clear0},
        {"refersTo0", NULL, Reference_refersTo0});

static bool Finalizer_isFinalizationEnabled(Thread *self) { return !vm_options.no_finalization; }

NATIVES(Finalizer_natives, "java/lang/ref/Finalizer", {"isFinalizationEnabled", NULL, Finalizer_isFinalizationEnabled},
        {"reportComplete", NULL, NULL});
