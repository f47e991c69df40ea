#include <stdint.h>

int Java_Crash_readAt(void *env, void *class, int64_t address) { return *(volatile int *)address; }
