#include "vm/observe/trace.h"

#include "threads/leaf_lock.h"
#include "vm/observe/filter.h"
#include "vm/observe/output.h"
#include "vm/observe/probes.h"
#include "vm/observe/timeline.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { THREAD_WIDTH = 18, CATEGORY_WIDTH = 9, KIND_WIDTH = 10, PLACE_WIDTH = 26, DEEPEST_INDENT = 24 };

/* The terminal's codes. */
enum { PLAIN = 0, FAINT = 2, RED = 31, GREEN, YELLOW, BLUE, MAGENTA, CYAN, HUE_COUNT = 6 };

static const int CATEGORY_COLORS[CATEGORY_COUNT] = {
    [CATEGORY_BYTECODE] = FAINT, [CATEGORY_CALL] = CYAN,     [CATEGORY_CLASS] = BLUE,   [CATEGORY_THREAD] = GREEN,
    [CATEGORY_MONITOR] = YELLOW, [CATEGORY_INTERRUPT] = RED, [CATEGORY_PARK] = BLUE,    [CATEGORY_SAFEPOINT] = MAGENTA,
    [CATEGORY_GC] = MAGENTA,     [CATEGORY_TRAP] = RED,      [CATEGORY_SHUTDOWN] = RED, [CATEGORY_FIBER] = CYAN};

static LeafLock lock; /* Guards the output. */
static Output output;
static bool colored;

bool trace_open(void) {
    if (!output_open(&output, "trace", observe_options.trace_file))
        return false;
    colored = observe_options.trace_color == COLOR_ALWAYS ||
              (observe_options.trace_color == COLOR_AUTO && isatty(output.descriptor) && getenv("NO_COLOR") == NULL);
    return true;
}

static void set_color(Buffer *line, int color) {
    if (colored)
        buffer_printf(line, "\033[%dm", color);
}

/* A name or a string may hold anything, and must neither break the line nor command the terminal. */
static void append_printable(Buffer *line, const char *text) {
    for (; *text != '\0'; text++)
        buffer_append_char(line, (unsigned char)*text < ' ' || *text == '\177' ? '?' : *text);
}

static bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

/* Text that is too long loses its front, since names differ most at their ends. */
static void append_column(Buffer *line, const char *text, int width, int color) {
    int length = 0;
    for (const char *byte = text; *byte != '\0'; byte++)
        length += starts_character(*byte);
    set_color(line, color);
    if (length > width) {
        buffer_append_text(line, "..");
        for (length += 2; length > width; length -= starts_character(*text))
            text++;
    }
    append_printable(line, text);
    set_color(line, PLAIN);
    buffer_printf(line, "%*s", width - length + 1, "");
}

static bool is_about_top_frame(const Event *event) { return event_category(event->kind) <= CATEGORY_CALL; }

/* Whether the filter lets the event through. `frame` goes from the top one to the one whose line is shown. */
static bool select_event(const Event *event, Frame *frame) {
    const char *filter = observe_options.trace_filter;
    if (is_about_top_frame(event)) /* The others come from probes, which are only in selected methods. */
        return event->kind != EVENT_THROW || filter_selects(filter, frame->method);
    Frame selected = filter_find_frame(filter, *frame);
    bool has_stack = frame->method != NULL;
    if (selected.method != NULL)
        *frame = selected;
    if (filter != NULL && event_category(event->kind) == CATEGORY_CLASS)
        return filter_selects_class(filter, event->subject);
    return filter == NULL || !has_stack || selected.method != NULL;
}

static void indent(Buffer *line, Frame frame) {
    for (int depth = 0; depth < DEEPEST_INDENT && (frame = stack_caller(frame)).method != NULL; depth++)
        buffer_append_text(line, "  ");
}

void trace_event(const Event *event) {
    if (event->kind == EVENT_THROW)
        probes_forget();
    Frame frame = phrase_stack(event);
    if (!select_event(event, &frame))
        return;
    EventCategory category = event_category(event->kind);
    const NativeThread *thread = event->kind == EVENT_THREAD_STATE ? event->peer : event->thread;
    Buffer line = {0}, place = {0}, detail = {0};
    phrase_place(&place, frame);
    if (is_about_top_frame(event))
        indent(&detail, frame);
    if (event->kind != EVENT_THREAD_DEADLOCK) /* Its report has many lines, and goes to stderr anyway. */
        phrase_detail(&detail, event);

    buffer_printf(&line, "%10.3f ", (double)phrase_elapsed(event->time) / NANOS_PER_MILLI);
    if (thread != NULL)
        append_column(&line, thread->name, THREAD_WIDTH, RED + (int)(thread->serial % HUE_COUNT));
    else
        append_column(&line, "-", THREAD_WIDTH, FAINT);
    append_column(&line, event_category_name(category), CATEGORY_WIDTH, CATEGORY_COLORS[category]);
    append_column(&line, event_kind_name(event->kind), KIND_WIDTH, CATEGORY_COLORS[category]);
    append_column(&line, buffer_text(&place), PLACE_WIDTH, FAINT);
    append_printable(&line, buffer_text(&detail));
    while (line.data[line.length - 1] == ' ')
        buffer_truncate(&line, line.length - 1);
    buffer_append_char(&line, '\n');

    leaf_lock(&lock);
    output_write(&output, &line);
    if (output.failed)
        event_mask &= observe_options.timeline_file != NULL ? TIMELINE_CATEGORIES : 0;
    leaf_unlock(&lock);
    buffer_free(&line);
    buffer_free(&place);
    buffer_free(&detail);
}
