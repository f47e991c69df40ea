/* The natives of bobbin.Threads. Java has checked that no argument is null. */
#include "runtime-lib/natives.h"
#include "runtime-lib/threads/services.h"
#include "threads/safepoint.h"
#include "threads/suspend.h"
#include "vm/threading/java_thread.h"
#include "vm/threading/lifecycle.h"

static bool Threads_suspend0(Thread *self, Object *thread) {
    Thread *target = services_running_record(self, thread);
    return target != NULL && thread_suspend(&self->native, &target->native);
}

static bool Threads_resume0(Thread *self, Object *thread) {
    Thread *target = java_thread_record(thread);
    return target != NULL && thread_resume(&target->native);
}

static void Threads_suspendOthers(Thread *self) { thread_suspend_group(&self->native, &program_threads); }
static void Threads_resumeOthers(Thread *self) { thread_resume_group(&self->native, &program_threads); }

static int64_t Threads_safepoint(Thread *self) {
    int64_t start = clock_now();
    safepoint_stop_world(&self->native);
    int64_t stopped = clock_now();
    safepoint_resume_world(&self->native);
    return stopped - start;
}

static int32_t Threads_lockState0(Thread *self, Object *object) { return lock_describe(&object->lock).state; }

NATIVES(Threads_natives, "bobbin/Threads", {"suspend0", NULL, Threads_suspend0}, {"resume0", NULL, Threads_resume0},
        {"suspendOthers", NULL, Threads_suspendOthers}, {"resumeOthers", NULL, Threads_resumeOthers},
        {"safepoint", NULL, Threads_safepoint}, {"lockState0", NULL, Threads_lockState0});
