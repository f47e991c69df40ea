#include "vm/observe/timeline_file.h"

#include "classfile/arena.h"
#include "classfile/utf8.h"
#include "vm/observe/output.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char timeline_page[];
__asm__(".pushsection .rodata\n"
        "timeline_page: .incbin \"vm/observe/timeline.html\"\n"
        ".byte 0\n"
        ".popsection");

static const char PLACEHOLDER[] = "{\"traceEvents\": []}"; /* Where the page keeps its data. */

static Output output;
static const char *after_data;
static bool can_rewind;

/* Only plain ASCII is written as itself, and no "<", so no text can end the page's script element. */
static void append_string(Buffer *json, const char *key, const char *text) {
    size_t length = strlen(text);
    uint16_t *units = allocation_checked(malloc((length + 1) * sizeof *units));
    length = utf8_to_utf16(text, length, units);
    buffer_printf(json, "\"%s\":\"", key);
    for (size_t i = 0; i < length; i++) {
        if (units[i] < ' ' || units[i] > '~' || strchr("\"\\<", units[i]) != NULL)
            buffer_printf(json, "\\u%04x", units[i]);
        else
            buffer_append_char(json, (char)units[i]);
    }
    buffer_append_char(json, '"');
    free(units);
}

static void append_micros(Buffer *json, const char *key, int64_t nanos) {
    buffer_printf(json, ",\"%s\":%" PRId64 ".%03" PRId64, key, nanos / 1000, nanos % 1000);
}

static void begin_record(Buffer *json, char phase, Track track, const char *name) {
    buffer_printf(json, ",\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%" PRIu64 ",", phase, track.process, track.number);
    append_string(json, "name", name);
}

void record_append(Buffer *records, Record record) {
    begin_record(records, (char)record.phase, record.track, record.name);
    buffer_printf(records, ",\"cat\":\"%s\"", record.category);
    append_micros(records, "ts", record.time);
    if (record.phase == PHASE_SPAN)
        append_micros(records, "dur", record.duration);
    if (record.arrow != 0)
        buffer_printf(records, ",\"id\":%" PRIu64 ",\"bp\":\"e\"", record.arrow);
    if (record.detail != NULL) {
        buffer_append_text(records, ",\"args\":{");
        append_string(records, "detail", record.detail);
        if (record.place != NULL && *record.place != '\0') {
            buffer_append_char(records, ',');
            append_string(records, "at", record.place);
        }
        buffer_append_char(records, '}');
    }
    buffer_append_char(records, '}');
}

void record_append_name(Buffer *records, Track track, const char *name) {
    begin_record(records, 'M', track, "thread_name");
    buffer_append_text(records, ",\"args\":{");
    append_string(records, "name", name);
    buffer_append_text(records, "}}");
}

bool timeline_file_open(const char *path) {
    if (!output_open(&output, "timeline", path))
        return false;
    struct stat status;
    can_rewind = fstat(output.descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const char *extension = strrchr(path, '.');
    const char *document = extension != NULL && strcmp(extension, ".json") == 0 ? PLACEHOLDER : timeline_page;
    const char *data = strstr(document, PLACEHOLDER);
    after_data = data + strlen(PLACEHOLDER);

    static const char NAME[] = "{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":\"%s\"}}";
    Buffer start = {0};
    buffer_printf(&start, "%.*s{\"traceEvents\":[\n", (int)(data - document), document);
    buffer_printf(&start, NAME, PROCESS_VM, "VM");
    buffer_append_text(&start, ",\n");
    buffer_printf(&start, NAME, PROCESS_THREADS, "Threads");
    timeline_file_save(&start, &(Buffer){0}, false);
    buffer_free(&start);
    return true;
}

void timeline_file_save(Buffer *records, Buffer *unfinished, bool is_last) {
    size_t lasting = records->length;
    if (can_rewind || is_last)
        buffer_printf(records, "%s\n]}%s\n", buffer_text(unfinished), after_data);
    output_write(&output, records);
    if (can_rewind && !output.failed) {
        off_t end = lseek(output.descriptor, 0, SEEK_CUR);
        can_rewind = ftruncate(output.descriptor, end) == 0; /* The last ending may have been longer. */
        lseek(output.descriptor, end - (off_t)(records->length - lasting), SEEK_SET);
    }
    buffer_truncate(records, 0);
    buffer_free(unfinished);
}
