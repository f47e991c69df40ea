/* vm/threading/describe.h: the phrases that thread dumps and hang reports share. */
#pragma once

#include "vm/backtrace.h"
#include "vm/fibers/fiber.h"
#include <stdio.h>

/* These reach no safepoint. */
void describe_thread(Buffer *text, const Thread *thread); /* "main", with the quotes. */
void describe_fiber(Buffer *text, const Fiber *fiber);    /* virtual thread #21 "name" */
void describe_object(Buffer *text, const Object *object); /* <0x00000000c0001234> (a java.lang.Object) */
void describe_frame(Buffer *text, BacktraceEntry frame);  /* A line of a stack trace. */

/* Writes and frees the text in a safe region, so that a full pipe delays no other thread. */
void describe_print(Thread *self, FILE *stream, Buffer *text);
