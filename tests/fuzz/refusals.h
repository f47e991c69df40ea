/* tests/fuzz/refusals.h: the VM refuses input by exiting or by throwing, and a fuzzer must go on after either. The
 * linker sends those calls here. An input can also be had as a file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void run_until_exit(void (*run)(const char *path), const uint8_t *bytes, size_t length);
