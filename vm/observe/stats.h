/* vm/observe/stats.h: --stats, the counts that the VM keeps anyway, printed on stderr at exit. */
#pragma once

#include "vm/thread.h"

void stats_print(Thread *self);
