/* runtime-lib/launcher/queries.h: the options that ask the class library to describe itself. */
#pragma once

#include "vm/thread.h"

/* Answers -XshowSettings, and then --list-modules or --describe-module, after either of which the run ends. */
void queries_answer(Thread *self);
