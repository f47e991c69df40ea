#include "threads/strategy.h"

typedef enum { STRATEGY_RANDOM, STRATEGY_PRIORITY, STRATEGY_SAMPLING, STRATEGY_COUNT } Strategy;

typedef struct {
    int least, most;
} Rarity; /* Rarity n is a chance of one in 2^n. */

static const struct {
    const char *name;
    Rarity at_access, at_synchronization;
} strategies[STRATEGY_COUNT] = {
    [STRATEGY_RANDOM] = {"random", {1, 8}, {0, 3}},
    [STRATEGY_PRIORITY] = {"priority", {5, 13}, {2, 7}},
    [STRATEGY_SAMPLING] = {"sampling", {2, 10}, {0, 0}},
};

static uint64_t random_state;
static Strategy strategy;
static int access_rarity, synchronization_rarity;
static Priority lowest;

/* The SplitMix64 generator: neighbouring seeds give unrelated sequences. */
uint64_t strategy_random(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static int choose_rarity(Rarity range) {
    return range.least + (int)(strategy_random() % (range.most - range.least + 1));
}

void strategy_initialize(uint64_t seed) {
    random_state = seed;
    strategy = (Strategy)(strategy_random() % STRATEGY_COUNT);
    access_rarity = choose_rarity(strategies[strategy].at_access);
    synchronization_rarity = choose_rarity(strategies[strategy].at_synchronization);
}

const char *strategy_name(void) { return strategies[strategy].name; }

Priority strategy_new_priority(void) { return (Priority)(strategy_random() >> 1); }

Priority strategy_lowest_priority(void) { return --lowest; }

bool strategy_step(Priority *running, bool synchronizes) {
    int rarity = synchronizes ? synchronization_rarity : access_rarity;
    if (strategy_random() % ((uint64_t)1 << rarity) != 0)
        return false;
    *running = strategy == STRATEGY_PRIORITY ? strategy_lowest_priority() : strategy_new_priority();
    return true;
}

Priority strategy_rank(Priority priority) { return strategy == STRATEGY_RANDOM ? strategy_new_priority() : priority; }
