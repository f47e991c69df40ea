#include "tests/fuzz/refusals.h"

#include "vm/thread.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static jmp_buf exited;
static bool running;

void real_exit(int status) __asm__("__real_exit");
void wrapped_exit(int status) __asm__("__wrap_exit");
void wrapped_throw(Thread *self, const char *class, const char *format, ...) __asm__("__wrap_throw_new");

void wrapped_exit(int status) {
    if (running)
        longjmp(exited, 1);
    real_exit(status);
}

/* The translator may refuse verified code only for its size. */
void wrapped_throw(Thread *self, const char *class, const char *format, ...) {
    char *message;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0 || strstr(message, "Bobbin's limit") == NULL) {
        fprintf(stderr, "%s: %s\n", class, message);
        abort();
    }
    va_end(arguments);
    free(message);
}

void run_until_exit(void (*run)(const char *path), const uint8_t *bytes, size_t length) {
    int file = memfd_create("input", 0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, bytes, length) != (ssize_t)length)
        abort();
    running = true;
    if (setjmp(exited) == 0)
        run(path);
    running = false;
    close(file);
}
