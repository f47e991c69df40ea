/* runtime-lib/threads/signal.h: jdk.internal.misc.Signal's natives, and the thread that delivers signals to Java.
 * The same thread prints the dump for SIGQUIT and watches for deadlocks. */
#pragma once

#include "vm/thread.h"

void signal_start_dispatcher(Thread *self); /* Ends the process with a message if it cannot. */
