#include "threads/seeded/strategy.h"

typedef enum {
    STRATEGY_RANDOM,
    STRATEGY_SAMPLING,
    STRATEGY_PRIORITY,
    STRATEGY_NOVELTY,
    STRATEGY_AMBUSH,
    STRATEGY_COUNT
} Strategy;

/* Rarity n is a chance of one in 2^n. */
static const struct {
    int least_rarity, most_rarity;
} strategies[STRATEGY_COUNT] = {
    [STRATEGY_RANDOM] = {0, 4},  [STRATEGY_SAMPLING] = {0, 2}, [STRATEGY_PRIORITY] = {2, 10},
    [STRATEGY_NOVELTY] = {0, 4}, [STRATEGY_AMBUSH] = {2, 5},
};

/* Most bugs show with each library call taken as one step. A race inside a collection lies a few calls deep. */
static const uint32_t DEPTH_LIMITS[] = {0, 0, 0, 2, 4, 8, 8, DEEPEST_STEP};
static const uint32_t HEAD_STARTS[] = {0, 0, 6, 6, 1000};

enum { SITE_BUCKETS = 4096, SHORTEST_QUANTUM = 256, MOST_QUANTUM_DOUBLINGS = 10 };

static struct {
    uint64_t random_state;
    Strategy strategy;
    int rarity;
    uint32_t depth_limit;
    uint64_t ambush_salt;
    uint32_t head_start;
    int64_t lowest;                 /* Below every priority given so far. */
    uint32_t quantum, quantum_used; /* In steps. */
    uint32_t visits[SITE_BUCKETS];
} plan;

/* SplitMix64's: neighbouring inputs give unrelated results. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

uint64_t strategy_random(void) { return scramble(plan.random_state += 0x9e3779b97f4a7c15); }

static int random_between(int least, int most) { return least + (int)(strategy_random() % (most - least + 1)); }
static int64_t random_priority(void) { return (int64_t)(strategy_random() >> 2); }

void strategy_initialize(uint64_t seed) {
    plan.random_state = scramble(seed);
    plan.strategy = (Strategy)(seed % STRATEGY_COUNT);
    plan.rarity = random_between(strategies[plan.strategy].least_rarity, strategies[plan.strategy].most_rarity);
    plan.depth_limit = DEPTH_LIMITS[strategy_random() % (sizeof DEPTH_LIMITS / sizeof *DEPTH_LIMITS)];
    plan.ambush_salt = strategy_random();
    plan.head_start = HEAD_STARTS[strategy_random() % (sizeof HEAD_STARTS / sizeof *HEAD_STARTS)];
    plan.quantum = SHORTEST_QUANTUM << random_between(2, MOST_QUANTUM_DOUBLINGS);
}

Standing strategy_new_standing(void) { return (Standing){.priority = random_priority()}; }

static bool demote(Standing *running) {
    *running = (Standing){.priority = --plan.lowest};
    return true;
}

/* So that a spin loop starves nobody. The quantum starts long, to let one thread get far ahead, and then shrinks, so
 * that a program which spins often wastes little. */
static bool quantum_is_over(void) {
    if (++plan.quantum_used < plan.quantum)
        return false;
    plan.quantum_used = 0;
    if (plan.quantum > SHORTEST_QUANTUM)
        plan.quantum /= 2;
    return true;
}

static bool strikes(uint32_t site) {
    uint64_t odds = (uint64_t)1 << plan.rarity;
    if (plan.strategy == STRATEGY_AMBUSH)
        return scramble(site ^ plan.ambush_salt) % odds == 0;
    if (plan.strategy == STRATEGY_NOVELTY)
        odds *= 1 + (uint64_t)plan.visits[site % SITE_BUCKETS]++;
    return strategy_random() % odds == 0;
}

bool strategy_step(Standing *running, Step step) {
    if (quantum_is_over() || step.kind == STEP_YIELD)
        return demote(running);
    if (step.kind == STEP_START)
        running->head_start = plan.head_start;
    if (step.kind < STEP_SHARED || step.depth > plan.depth_limit)
        return false;
    if (running->head_start > 0)
        return step.depth == 0 && --running->head_start == 0;
    if (!strikes(step.site))
        return false;
    if (plan.strategy >= STRATEGY_PRIORITY)
        return demote(running);
    running->priority = random_priority();
    return true;
}

int64_t strategy_rank(const Standing *standing) {
    if (standing->head_start > 0)
        return INT64_MAX;
    return plan.strategy == STRATEGY_RANDOM ? random_priority() : standing->priority;
}
