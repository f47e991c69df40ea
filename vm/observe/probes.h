/* vm/observe/probes.h: the events that only a hook on an instruction can see: bytecodes, calls, returns, and locks that
 * are taken on the fast path. Only methods that the trace's filter selects get the hook. */
#pragma once

void probes_install(void); /* For the categories that the trace shows. */
void probes_forget(void);  /* The calling thread is throwing, so it will not go on from the last instruction seen. */
