#include "threads/seeded/schedule.h"
#include "threads/event.h"
#include "threads/memory.h"
#include "threads/registry.h"
#include "threads/safepoint.h"
#include "threads/seeded/strategy.h"
#include <assert.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    STEP_NANOS = 50,
    BUSY_STEPS_PER_EXTRA_NANO = 512, /* Steps grow longer until a timer fires, so a spin loop outlasts any sleep. */
    STEPS_PER_SWITCH = 16,           /* A switch is slow, and the step limit should bound a run's real time. */
    TIMER_SLACK_NANOS = 400000,
    WATCH_MICROS = 1000,
    MOST_DAEMON_TIMERS = 1000,
};

static const int64_t START_OF_TIME = (int64_t)1 << 58; /* Nine years. */
static const int64_t END_OF_TIME = (int64_t)1 << 62;   /* A deadline after this never comes. */
static const int64_t ONE_DAY = (int64_t)24 * 60 * 60 * NANOS_PER_SECOND;

typedef enum {
    PLAYER_RUNNABLE,
    PLAYER_BLOCKED,
    PLAYER_IN_NATIVE, /* Without the turn, and expected back. */
    PLAYER_AWAY,      /* Without the turn, and not expected. */
} PlayerState;

typedef struct Player {
    Link link;
    NativeThread *thread;
    PlayerState state;
    Standing standing;
    Deadline deadline; /* When blocked. */
    bool posted;       /* Its mailbox. */
    _Atomic uint32_t has_turn;
    _Atomic bool awake; /* It has woken since it got the turn. */
} Player;

bool schedule_is_on;

static struct {
    LeafLock lock; /* Guards this and the players. Nothing in threads/ is locked after it but the owners' table. */
    ScheduleOptions options;
    List players;
    Player *current;  /* Whose turn it is. NULL while all wait for the outside world. */
    Player *to_wake;  /* It has just got the turn. */
    bool must_choose; /* A thread has become runnable, and may outrank the current one. */
    bool failing;     /* From now on, no thread is preempted. */
    Player *reporter; /* It must report that all are blocked. */
    _Atomic int64_t now;
    Deadline next_timer; /* No blocked player's deadline is earlier. */
    int64_t timer_slack; /* Sleepers whose deadlines lie this close wake together, as real ones may, and so can race. */
    uint64_t steps, busy_steps;
    uint64_t daemon_timers; /* Jumps of the clock since a non-daemon thread last had the turn, */
    int64_t non_daemon_ran; /* and when that was. */
    ScheduleSwitch history[SCHEDULE_HISTORY_SIZE];
    uint64_t switches;
} schedule;

/* The functions from here to pass_turn need the lock. */

static Player *first_player(void) { return (Player *)schedule.players.first; }
static Player *next_player(Player *player) { return (Player *)player->link.next; }

static void make_runnable(Player *player) {
    player->state = PLAYER_RUNNABLE;
    schedule.must_choose = true;
}

static void fire_timers(void) {
    schedule.next_timer = DEADLINE_NEVER;
    for (Player *player = first_player(); player != NULL; player = next_player(player)) {
        if (player->state == PLAYER_BLOCKED && player->deadline <= schedule.now) {
            make_runnable(player);
            schedule.busy_steps = 0;
        } else if (player->state == PLAYER_BLOCKED && player->deadline < schedule.next_timer) {
            schedule.next_timer = player->deadline;
        }
    }
}

static void advance_clock(int64_t nanos) {
    atomic_store_explicit(&schedule.now, schedule.now + nanos, memory_order_relaxed);
    if (schedule.now >= schedule.next_timer)
        fire_timers();
}

static void count_step(StepKind kind) {
    schedule.steps++;
    schedule.busy_steps += kind != STEP_PRIVATE;
    advance_clock(STEP_NANOS + (int64_t)(schedule.busy_steps / BUSY_STEPS_PER_EXTRA_NANO));
}

static void jump_to_next_timer(void) {
    Deadline until = schedule.next_timer;
    for (Player *player = first_player(); player != NULL; player = next_player(player))
        if (player->state == PLAYER_BLOCKED && player->deadline > until &&
            player->deadline <= schedule.next_timer + schedule.timer_slack)
            until = player->deadline;
    advance_clock(until - schedule.now);
}

static Player *best_runnable(void) {
    Player *best = NULL;
    int64_t best_rank = 0;
    for (Player *player = first_player(); player != NULL; player = next_player(player)) {
        if (player->state != PLAYER_RUNNABLE)
            continue;
        int64_t rank = strategy_rank(&player->standing);
        if (best == NULL || rank > best_rank) {
            best = player;
            best_rank = rank;
        }
    }
    return best;
}

static bool non_daemon_has_timer(void) {
    for (Player *player = first_player(); player != NULL; player = next_player(player))
        if (player->state == PLAYER_BLOCKED && player->deadline < END_OF_TIME && !player->thread->daemon)
            return true;
    return false;
}

/* A daemon's timer may yet wake the program. But the library's housekeeping threads tick for ever, so when nothing
 * else has happened for a long time, by both measures, it counts as a hang. */
static bool timers_can_help(void) {
    if (non_daemon_has_timer())
        return true;
    bool only_ticking =
        ++schedule.daemon_timers > MOST_DAEMON_TIMERS && schedule.now - schedule.non_daemon_ran > ONE_DAY;
    return schedule.next_timer < END_OF_TIME && !only_ticking;
}

static Player *first_in_state(PlayerState state) {
    Player *player = first_player();
    while (player != NULL && player->state != state)
        player = next_player(player);
    return player;
}

static Player *choose_reporter(void) {
    if (schedule.failing || (schedule.reporter = first_in_state(PLAYER_BLOCKED)) == NULL)
        return NULL;
    schedule.failing = true;
    make_runnable(schedule.reporter);
    return schedule.reporter;
}

static Player *choose_next(void) {
    Player *next = best_runnable();
    if (next != NULL || first_in_state(PLAYER_IN_NATIVE) != NULL)
        return next;
    fire_timers(); /* Makes next_timer exact. */
    if (!timers_can_help())
        return choose_reporter();
    jump_to_next_timer();
    return best_runnable();
}

static void record_switch(NativeThread *from, NativeThread *to, const char *reason) {
    ScheduleSwitch *entry = &schedule.history[schedule.switches++ % SCHEDULE_HISTORY_SIZE];
    *entry = (ScheduleSwitch){.step = schedule.steps, .reason = reason};
    memcpy(entry->from, from->name, sizeof entry->from);
    memcpy(entry->to, to->name, sizeof entry->to);
    if (schedule.options.locate != NULL && from == thread_current() && (atomic_load(&from->state) & THREAD_ALIVE))
        schedule.options.locate(from, entry->place);
}

/* `reason` says why the current player, if there is one, offers the turn. It may get it back. */
static void pass_turn(const char *reason) {
    Player *previous = schedule.current, *next = choose_next();
    schedule.must_choose = false;
    if (next != NULL && !next->thread->daemon) {
        schedule.daemon_timers = 0;
        schedule.non_daemon_ran = schedule.now;
    }
    if (next == previous)
        return;
    schedule.current = schedule.to_wake = next;
    if (previous != NULL) {
        atomic_store(&previous->has_turn, false);
        atomic_store(&previous->awake, false);
    }
    if (next == NULL)
        return;
    if (!schedule.failing) {
        schedule.steps += STEPS_PER_SWITCH;
        if (previous != NULL)
            record_switch(previous->thread, next->thread, reason);
        event_emit(EVENT_THREAD_SWITCH,
                   (Event){.peer = next->thread, .value = (int64_t)schedule.steps, .text = reason});
    }
    atomic_store(&next->has_turn, true);
}

/* The wake comes after the unlock, since the woken thread wants the lock at its first step. */
static void unlock_schedule(void) {
    _Atomic uint32_t *turn = schedule.to_wake != NULL ? &schedule.to_wake->has_turn : NULL;
    schedule.to_wake = NULL;
    leaf_unlock(&schedule.lock);
    if (turn != NULL)
        futex_wake(turn);
}

static void unlock_and_await_turn(Player *player) {
    unlock_schedule();
    while (!atomic_load(&player->has_turn))
        futex_wait(&player->has_turn, false, DEADLINE_NEVER);
    atomic_store_explicit(&player->awake, true, memory_order_relaxed);
}

/* Returns with the lock, and with the turn: a thread that comes from native code may have lost it there. */
static Player *lock_with_turn(NativeThread *self) {
    Player *player = self->player;
    leaf_lock(&schedule.lock);
    while (schedule.current != player) {
        if (player->state != PLAYER_RUNNABLE)
            make_runnable(player);
        if (schedule.current == NULL)
            pass_turn(NULL);
        unlock_and_await_turn(player);
        leaf_lock(&schedule.lock);
    }
    return player;
}

void schedule_await_turn(NativeThread *self) {
    Player *player = lock_with_turn(self);
    safepoint_take_request(self, REQUEST_SCHEDULE);
    unlock_and_await_turn(player);
}

void schedule_step(NativeThread *self, Step step) {
    Player *player = lock_with_turn(self);
    count_step(step.kind);
    if (schedule.failing) {
        unlock_schedule();
        return;
    }
    uint64_t limit = schedule.options.step_limit;
    if (step.kind < STEP_START && limit != 0 && schedule.steps >= limit) {
        schedule.failing = true;
        unlock_schedule();
        schedule.options.failed(self, SCHEDULE_STEP_LIMIT);
        abort();
    }
    if (strategy_step(&player->standing, step) || (schedule.must_choose && step.kind >= STEP_SHARED))
        pass_turn(step.kind == STEP_YIELD ? "yielded" : "preempted");
    unlock_and_await_turn(player);
}

/* No other thread can run and no stop is in progress, so `self` may simply take guest mode, even if suspended. */
static _Noreturn void report_all_blocked(NativeThread *self) {
    safepoint_take_request(self, REQUEST_SUSPEND);
    self->safe_depth = 0;
    atomic_store(&self->held, false);
    atomic_store(&self->mode, MODE_GUEST);
    schedule.options.failed(self, SCHEDULE_ALL_BLOCKED);
    abort();
}

void schedule_block(NativeThread *self, Deadline deadline) {
    Player *player = lock_with_turn(self);
    advance_clock(STEP_NANOS);
    if (!player->posted && deadline > schedule.now) {
        player->state = PLAYER_BLOCKED;
        player->standing.head_start = 0;
        player->deadline = deadline;
        if (deadline < schedule.next_timer)
            schedule.next_timer = deadline;
        pass_turn("blocked");
        unlock_and_await_turn(player);
        lock_with_turn(self);
    }
    player->posted = false;
    bool must_report = schedule.reporter == player;
    if (must_report)
        schedule.reporter = NULL;
    unlock_schedule();
    if (must_report)
        report_all_blocked(self);
}

void schedule_wake(NativeThread *thread) {
    leaf_lock(&schedule.lock);
    Player *player = thread->player;
    if (player != NULL) { /* Else it has yet to start, or has ended. */
        player->posted = true;
        if (player->state == PLAYER_BLOCKED)
            make_runnable(player);
        if (schedule.current == NULL)
            pass_turn(NULL);
    }
    unlock_schedule();
}

void schedule_add(NativeThread *thread, bool attaching) {
    Player *player = threads_allocate(1, sizeof(Player));
    leaf_lock(&schedule.lock);
    player->thread = thread;
    player->state = attaching ? PLAYER_IN_NATIVE : PLAYER_RUNNABLE;
    player->standing = strategy_new_standing();
    list_append(&schedule.players, &player->link);
    thread->player = player;
    schedule.must_choose = true;
    unlock_schedule();
}

void schedule_remove(NativeThread *thread) {
    Player *player = lock_with_turn(thread);
    list_remove(&schedule.players, &player->link);
    thread->player = NULL;
    pass_turn("ended");
    unlock_schedule();
    free(player);
}

void schedule_step_outside(NativeThread *self) {
    lock_with_turn(self)->state = PLAYER_AWAY;
    pass_turn("blocked");
    unlock_schedule();
}

/* The same handshake as a safepoint's: either we see the thread in guest mode, or it sees the request on leaving. */
static void take_turn_from_native_code(Player *player) {
    safepoint_request(player->thread, REQUEST_SCHEDULE);
    if (atomic_load(&player->thread->mode) == MODE_SAFE) {
        player->state = PLAYER_IN_NATIVE;
        pass_turn("in native code");
    } else {
        safepoint_take_request(player->thread, REQUEST_SCHEDULE);
    }
}

/* Zero unless the turn is with a thread in native code. */
static int kernel_id_in_native_code(void) {
    Player *player = schedule.current;
    bool in_native = player != NULL && atomic_load(&player->awake) && atomic_load(&player->thread->mode) == MODE_SAFE;
    return in_native ? atomic_load(&player->thread->kernel_id) : 0;
}

/* Lets a moment of real time pass, while all wait for the outside world. False if that has gone on for too long. */
static bool wait_patiently(void) {
    advance_clock((int64_t)WATCH_MICROS * 1000);
    pass_turn(NULL);
    int64_t patience = schedule.options.patience;
    return patience == 0 || schedule.now - schedule.non_daemon_ran <= patience || non_daemon_has_timer() ||
           schedule.failing;
}

/* Native code that merely takes long keeps the turn, or a slow machine would change the run. Only code that the kernel
 * has put to sleep loses it: at two looks in a row, with the schedule's clock unchanged in between. */
static void *watch_native_code(void *unused) {
    int64_t asleep_at = 0;
    for (;;) {
        usleep(WATCH_MICROS);
        leaf_lock(&schedule.lock);
        if (schedule.current == NULL && first_in_state(PLAYER_IN_NATIVE) != NULL && !wait_patiently()) {
            schedule.failing = true;
            unlock_schedule();
            schedule.options.failed(NULL, SCHEDULE_NO_INPUT);
            abort();
        }
        int kernel_id = kernel_id_in_native_code();
        int64_t now = schedule.now;
        unlock_schedule();

        bool asleep = kernel_id != 0 && kernel_thread_is_asleep(kernel_id);
        if (asleep && asleep_at == now) {
            leaf_lock(&schedule.lock);
            if (schedule.now == now && kernel_id_in_native_code() == kernel_id)
                take_turn_from_native_code(schedule.current);
            unlock_schedule();
        }
        asleep_at = asleep ? now : 0;
    }
    return NULL;
}

void schedule_freeze_clock(void) {
    schedule.now = START_OF_TIME;
    clock_is_virtual = true;
}

void schedule_start(NativeThread *self, const ScheduleOptions *options) {
    assert(thread_counts().live == 1);
    strategy_initialize(options->seed);
    schedule.options = *options;
    /* Default random seeds come from the clock, so each seed starts it elsewhere. */
    schedule.now = schedule.non_daemon_ran = START_OF_TIME + (int64_t)(strategy_random() % NANOS_PER_SECOND);
    schedule.timer_slack = strategy_random() % 2 * TIMER_SLACK_NANOS;
    clock_is_virtual = true;
    schedule.next_timer = DEADLINE_NEVER;
    schedule_is_on = true;
    atomic_store(&self->kernel_id, gettid()); /* A fork changes it. */
    schedule_add(self, false);
    schedule_await_turn(self);

    pthread_t watcher;
    int error = pthread_create(&watcher, NULL, watch_native_code, NULL);
    if (error != 0) {
        fprintf(stderr, "bobbin: cannot start the seeded schedule: %s\n", strerror(error));
        exit(1);
    }
    pthread_setname_np(watcher, "schedule watch");
    pthread_detach(watcher);
}

int64_t schedule_now(void) { return atomic_load_explicit(&schedule.now, memory_order_relaxed); }

uint64_t schedule_choose(uint64_t count) {
    leaf_lock(&schedule.lock);
    uint64_t choice = strategy_random() % count;
    unlock_schedule();
    return choice;
}

size_t schedule_history(ScheduleSwitch history[SCHEDULE_HISTORY_SIZE]) {
    leaf_lock(&schedule.lock);
    size_t count = schedule.switches < SCHEDULE_HISTORY_SIZE ? schedule.switches : SCHEDULE_HISTORY_SIZE;
    for (size_t i = 0; i < count; i++)
        history[i] = schedule.history[(schedule.switches - count + i) % SCHEDULE_HISTORY_SIZE];
    unlock_schedule();
    return count;
}

void schedule_clear_history(void) {
    leaf_lock(&schedule.lock);
    schedule.switches = 0;
    unlock_schedule();
}
