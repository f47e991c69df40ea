/* vm/schedule/report.h: what a failed seeded run says of itself. */
#pragma once

#include "classfile/buffer.h"
#include "threads/seeded/schedule.h"
#include "vm/thread.h"

/* ScheduleOptions.locate: the program's line, and the library method that it has called. */
void report_locate(NativeThread *thread, char place[SCHEDULE_PLACE_SIZE]);

void report_switches(Buffer *text); /* The last ones, a line each. Reaches no safepoint. */
/* Stops the world, and describes any deadlock and then what each of the program's threads is doing. */
void report_threads(Thread *self, Buffer *text);
