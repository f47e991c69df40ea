#include "runtime-lib/seeded/explore.h"

#include "classfile/arena.h"
#include "runtime-lib/boot.h"
#include "runtime-lib/seeded/outputs.h"
#include "runtime-lib/seeded/prepare.h"
#include "runtime-lib/seeded/replay.h"
#include "runtime-lib/seeded/seeded.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SHOWN_OUTPUT_BYTES = 8192, PROGRESS_EVERY_NANOS = NANOS_PER_SECOND / 10 };

/* One core, and the run that is on it. */
typedef struct {
    int core;
    pid_t process; /* Zero while idle. */
    int output, errors;
    Verdict *verdict;
} Lane;

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
enum { ENDING_SIGNAL_COUNT = sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS };

static struct {
    Lane *lanes;
    int lane_count;
    pid_t process;
    Buffer open_files; /* The numbers of the regular files that start-up has left open. */
    struct sigaction java_actions[ENDING_SIGNAL_COUNT];
    uint64_t started, passed;
    Buffer failure; /* The report of the lowest seed that has failed so far, */
    uint64_t failed_seed;
    int64_t began, progress_shown;
} explorer;

static int checked(int result) {
    if (result < 0)
        boot_fail("--explore cannot start a run: %s.", strerror(errno));
    return result;
}

static bool is_regular_file(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

static void find_open_files(void) {
    if (!is_regular_file(STDIN_FILENO)) /* What one run read from a pipe or terminal, the next would miss. */
        checked(dup2(checked(open("/dev/null", O_RDONLY | O_CLOEXEC)), STDIN_FILENO));
    DIR *folder = opendir("/proc/self/fd");
    checked(folder != NULL ? 0 : -1);
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        int file = isdigit(*entry->d_name) ? (int)strtol(entry->d_name, NULL, 10) : -1;
        if (is_regular_file(file) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY)
            buffer_append(&explorer.open_files, &file, sizeof file);
    }
    closedir(folder);
}

/* A fork shares each file's position, so two runs that read one jar would move it under each other. */
static void reopen_files(void) {
    const int *files = (const int *)explorer.open_files.data;
    for (size_t i = 0; i < explorer.open_files.length / sizeof *files; i++) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", files[i]);
        int copy = checked(open(path, O_RDONLY));
        lseek(copy, lseek(files[i], 0, SEEK_CUR), SEEK_SET);
        checked(dup3(copy, files[i], files[i] == STDIN_FILENO ? 0 : O_CLOEXEC));
        close(copy);
    }
}

static void open_lanes(void) {
    cpu_set_t allowed;
    checked(sched_getaffinity(0, sizeof allowed, &allowed));
    explorer.lanes = allocation_checked(calloc(CPU_COUNT(&allowed), sizeof(Lane)));
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &allowed))
            continue;
        Verdict *verdict = mmap(NULL, sizeof *verdict, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        checked(verdict != MAP_FAILED ? 0 : -1);
        explorer.lanes[explorer.lane_count++] = (Lane){.core = core, .verdict = verdict};
    }
}

static void become_run(const Lane *lane) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != explorer.process)
        _exit(EXIT_FAILURE);
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(lane->core, &core);
    sched_setaffinity(0, sizeof core, &core); /* Its threads take turns, and hand over fastest on one core. */
    checked(dup2(lane->output, STDOUT_FILENO));
    checked(dup2(lane->errors, STDERR_FILENO));
    reopen_files();
    for (int i = 0; i < ENDING_SIGNAL_COUNT; i++)
        sigaction(ENDING_SIGNALS[i], &explorer.java_actions[i], NULL);
}

/* True in the child. */
static bool start_run(Lane *lane) {
    uint64_t number = explorer.started++;
    Verdict *verdict = lane->verdict;
    verdict->seed = (seeded_options.has_seed ? seeded_options.seed : 1) + number;
    verdict->met_step_limit = false;
    *verdict->headline = *verdict->switches = *verdict->methods = '\0';
    verdict->lists_methods = (number & (number - 1)) == 0; /* Ever more rarely, as there is less to learn. */
    lane->output = checked(memfd_create("stdout", MFD_CLOEXEC));
    lane->errors = checked(memfd_create("stderr", MFD_CLOEXEC));
    lane->process = checked(fork());
    if (lane->process == 0)
        become_run(lane);
    return lane->process == 0;
}

void explore_finish_run(Verdict *verdict) {
    if (verdict->lists_methods)
        prepare_list_methods(verdict->methods, sizeof verdict->methods);
}

/* Appends the end of the file, up to `limit` bytes. False if that was not all of it. */
static bool read_tail(Buffer *text, int file, size_t limit) {
    size_t size = (size_t)lseek(file, 0, SEEK_END), length = size < limit ? size : limit;
    checked(pread(file, buffer_extend(text, length), length, (off_t)(size - length)) < 0 ? -1 : 0);
    return length == size;
}

static void describe_stream(Buffer *text, const char *name, int file) {
    Buffer tail = {0};
    bool is_whole = read_tail(&tail, file, SHOWN_OUTPUT_BYTES);
    if (tail.length > 0) {
        buffer_printf(text, "--- %s %s\n", is_whole ? "Its" : "The end of its", name);
        buffer_append(text, tail.data, tail.length);
        buffer_append_text(text, tail.data[tail.length - 1] == '\n' ? "" : "\n");
    }
    buffer_free(&tail);
}

static void describe_failure(const Lane *lane, int status) {
    const Verdict *verdict = lane->verdict;
    Buffer *text = &explorer.failure;
    buffer_free(text);
    explorer.failed_seed = verdict->seed;
    buffer_printf(text, "Seed %" PRIu64 " failed: ", verdict->seed);
    if (*verdict->headline != '\0')
        buffer_printf(text, "%s\n", verdict->headline);
    else if (WIFSIGNALED(status))
        buffer_printf(text, "it died of SIG%s\n", sigabbrev_np(WTERMSIG(status)));
    else
        buffer_printf(text, "exit status %d\n", WEXITSTATUS(status));
    describe_stream(text, "standard output", lane->output);
    describe_stream(text, "standard error", lane->errors);
    buffer_printf(text, "---\n%s", verdict->switches);
    replay_describe(text, verdict->seed, verdict->met_step_limit);
}

static bool is_moot(const Lane *lane) {
    return explorer.failure.length > 0 && lane->verdict->seed > explorer.failed_seed;
}

static void judge_run(Thread *self, const Lane *lane, int status) {
    if (status == 0 && *lane->verdict->headline == '\0') {
        Buffer output = {0};
        read_tail(&output, lane->output, SIZE_MAX);
        outputs_add(output);
        explorer.passed++;
        prepare_listed_methods(self, lane->verdict->methods);
        return;
    }
    describe_failure(lane, status);
    for (const Lane *other = explorer.lanes; other < explorer.lanes + explorer.lane_count; other++)
        if (other->process != 0 && is_moot(other))
            kill(other->process, SIGKILL);
}

/* False if no run is left to wait for. */
static bool await_run(Thread *self) {
    int status;
    pid_t process = wait(&status);
    for (Lane *lane = explorer.lanes; lane < explorer.lanes + explorer.lane_count; lane++) {
        if (lane->process != process)
            continue;
        lane->process = 0;
        if (!is_moot(lane))
            judge_run(self, lane, status);
        close(lane->output);
        close(lane->errors);
    }
    return process > 0 || errno == EINTR;
}

static void show_progress(void) {
    int64_t now = clock_read_real(CLOCK_MONOTONIC);
    if (now - explorer.progress_shown < PROGRESS_EVERY_NANOS || !isatty(STDERR_FILENO))
        return;
    explorer.progress_shown = now;
    fprintf(stderr, "\r%" PRIu64 " of %" PRIu64 " runs passed, %.0f a second\033[K", explorer.passed,
            seeded_options.run_count, (double)explorer.passed * NANOS_PER_SECOND / (double)(now - explorer.began));
}

static _Noreturn void conclude(void) {
    if (explorer.progress_shown != explorer.began)
        fputs("\r\033[K", stderr);
    if (explorer.failure.length > 0) {
        fwrite(explorer.failure.data, 1, explorer.failure.length, stderr);
        exit(EXIT_FAILURE);
    }
    printf("%" PRIu64 " run%s passed, with ", explorer.passed, explorer.passed == 1 ? "" : "s");
    outputs_print();
    exit(EXIT_SUCCESS);
}

Verdict *explore(Thread *self) {
    explorer.process = getpid();
    explorer.began = explorer.progress_shown = clock_read_real(CLOCK_MONOTONIC);
    signal(SIGCHLD, SIG_DFL);                       /* If it was inherited as ignored, wait would give no status. */
    for (int i = 0; i < ENDING_SIGNAL_COUNT; i++) { /* No thread serves Java's handlers here. */
        sigaction(ENDING_SIGNALS[i], NULL, &explorer.java_actions[i]);
        if (explorer.java_actions[i].sa_handler != SIG_IGN)
            signal(ENDING_SIGNALS[i], SIG_DFL);
    }
    find_open_files();
    open_lanes();
    fflush(NULL);
    do {
        for (Lane *lane = explorer.lanes; lane < explorer.lanes + explorer.lane_count; lane++)
            if (lane->process == 0 && explorer.started < seeded_options.run_count && explorer.failure.length == 0 &&
                start_run(lane))
                return lane->verdict;
        show_progress();
    } while (await_run(self));
    conclude();
}
