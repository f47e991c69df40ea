/* runtime-lib/seeded/explore.h: --explore's first process. It forks a run for each seed, as many at once as there are
 * cores, and never runs the program itself. It reports the lowest seed that fails, so its answer repeats too. */
#pragma once

#include "vm/thread.h"

/* Memory that a run shares with the explorer. */
typedef struct {
    uint64_t seed;
    bool met_step_limit;
    char headline[512]; /* What failed; empty if nothing has. */
    char switches[16 * 1024];
    bool lists_methods; /* The explorer wants `methods`, as prepare_list_methods gives them. */
    char methods[512 * 1024];
} Verdict;

/* Returns in each child. The explorer itself exits: with 1 at the first failure, or with 0 after the last seed. */
Verdict *explore(Thread *self);
void explore_finish_run(Verdict *verdict); /* In the child, as it exits. */
