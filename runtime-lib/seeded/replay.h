/* runtime-lib/seeded/replay.h: the shell commands that run one of --explore's seeds again. */
#pragma once

#include "classfile/buffer.h"

#include <stdbool.h>

void replay_describe(Buffer *text, uint64_t seed, bool with_step_limit);
