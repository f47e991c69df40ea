/* threads/seeded/strategy.h: how a seed picks the next thread. The runnable thread of highest priority runs, and a
 * strategy says when priorities change. The seed picks the strategy and its rates, since each finds bugs that the
 * others miss: random    switches often, to any thread. It finds races that need many switches. sampling  gives the
 * running thread a new random priority at each step, as partial-order sampling does. priority  rarely drops the running
 * thread to the lowest priority, as PCT does. It finds bugs that need one thread to be held up for long. novelty   does
 * the same, less often the more often a site has run. A hot loop cannot drown a line that runs once. ambush    picks
 * some sites, and drops every thread that comes to one. It finds bugs that need many threads to be held at one line,
 * however many there are. The seed also says how deep into library calls threads may be switched. The scheduler calls
 * all this under its lock.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STEP_PRIVATE, /* Work that no other thread can see. A switch here would show nothing new. */
    STEP_LOOP,    /* Likewise, but the thread may be spinning. */
    STEP_SHARED,  /* It is about to touch something that other threads can reach. */
    STEP_START,   /* It has started a thread. */
    STEP_YIELD,
} StepKind;

enum { DEEPEST_STEP = 24 };

typedef struct {
    StepKind kind;
    uint32_t site;  /* A hash of the place in the code, the same in every run. */
    uint32_t depth; /* How many library calls lie between the program and that place, up to DEEPEST_STEP. */
} Step;

typedef struct {
    int64_t priority;
    uint32_t head_start; /* It keeps the turn for this many steps, so the threads that it starts begin together. */
} Standing;

void strategy_initialize(uint64_t seed);
uint64_t strategy_random(void);

Standing strategy_new_standing(void);
/* One step of the running thread. True if the scheduler should choose again; the standing may have changed. */
bool strategy_step(Standing *running, Step step);
int64_t strategy_rank(const Standing *standing); /* The runnable thread of highest rank is chosen. */
