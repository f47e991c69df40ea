/* runtime-lib/launcher/queries.h: the options that ask the class library to describe itself. */
#pragma once

#include "vm/thread.h"

/* Answers -XshowSettings, and then whatever command_is_query finds, after which the run ends. */
void queries_answer(Thread *self);
