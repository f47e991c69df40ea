/* runtime-lib/threads/shutdown.h: java.lang.Shutdown's natives, and the Java steps of threads/shutdown.h's sequence. */
#pragma once

void shutdown_install(void);
