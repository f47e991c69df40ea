/* runtime-lib/seeded/seeded.h: --schedule and --explore. Both boot and prepare the program in the same way, with the
 * clock standing still. Then --schedule runs one seed, and --explore forks a process for each, so a replay starts from
 * the very state that the explored run did. */
#pragma once

#include "vm/thread.h"

typedef struct {
    bool has_seed;
    uint64_t seed;       /* With --explore, the first of its seeds. */
    uint64_t run_count;  /* --explore's; zero without it. */
    uint64_t step_limit; /* Zero for the default. */
    char **words;        /* The command line, from the program's name to a NULL. */
} SeededOptions;

extern SeededOptions seeded_options;

static inline bool seeded_is_wanted(void) { return seeded_options.has_seed || seeded_options.run_count > 0; }

/* After the options are read and before the boot. `words` is argv. */
void seeded_configure(char **words);
/* Once the main class is loaded, in place of threads_reach_main. Returns with the schedule on, and under --explore
 * returns once for each seed, in a child process. For a source file, all that happens once it has been compiled. */
void seeded_begin(Thread *self, Class *main_class);
