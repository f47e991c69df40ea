/* threads/suspend.h: keeps a thread out of guest mode until it has been resumed as often as it was suspended.
 * A suspended thread keeps its locks, and goes on with native code or a wait until it wants guest mode again.
 * Only a thread that is not suspended itself can suspend another, so two that try it on each other take turns. */
#pragma once

#include "threads/thread.h"

/* Returns when the target runs no more guest code; for `self`, when resumed. False if it has ended. Objects may move.
 */
bool thread_suspend(NativeThread *self, NativeThread *target);
bool thread_resume(NativeThread *target); /* False if it was not suspended. */

/* Each thread of the group but `self`. NULL is the group of all threads. */
void thread_suspend_group(NativeThread *self, const ThreadGroup *group);
void thread_resume_group(NativeThread *self, const ThreadGroup *group);
