/* vm/observe/phrase.h: an event in words, for both the trace and the timeline. Call these from the event's sink, with
 * no lock of vm/observe held: looking a class up may emit another event. */
#pragma once

#include "classfile/buffer.h"
#include "threads/event.h"
#include "vm/interpreter/stack.h"

void phrase_start(void);              /* Time is counted from here. */
int64_t phrase_elapsed(int64_t time); /* Nanoseconds, from a value of clock_now. */

void phrase_detail(Buffer *text, const Event *event); /* "Object#1, held by "main"" */

/* The top frame of the thread that the event is about. Its method is NULL if there is none, or it cannot be read. */
Frame phrase_stack(const Event *event);
void phrase_place(Buffer *text, Frame frame); /* "Main.java:12" */
