/* threads/strategy.h: how a seed picks the next thread. The seed also picks one of three strategies, and its rates,
 * since each finds bugs that the others are unlikely to:
 *   random    switches often, to any thread. It finds races that need many switches.
 *   priority  runs the thread of highest priority, and rarely drops it to the lowest, as PCT does. It finds bugs that
 *             need one thread to be held up for long, however many threads there are.
 *   sampling  gives the running thread a new random priority at each synchronisation, as partial-order sampling does.
 * The scheduler calls all of it under its lock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Priority;

void strategy_initialize(uint64_t seed);
const char *strategy_name(void);
uint64_t strategy_random(void);

Priority strategy_new_priority(void);
Priority strategy_lowest_priority(void); /* Below every one given so far. */
/* One step of the running thread. True if the scheduler should choose again; it may have changed the priority. */
bool strategy_step(Priority *running, bool synchronizes);
Priority strategy_rank(Priority priority); /* The runnable thread of highest rank is chosen. */
