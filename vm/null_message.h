/* vm/null_message.h: says what a NullPointerException was about, from the bytecode alone (JEP 358):
 *
 *     Cannot invoke "String.length()" because "this.name" is null
 *
 * The words are HotSpot's, since programs and their tests print them. Nothing here reaches a safepoint. */
#pragma once

#include "classfile/buffer.h"
#include "vm/classes/class.h"

/* Appends the message. False if that instruction cannot meet a null, as when the program made the exception itself. */
bool null_message_describe(Buffer *text, const Method *method, int bytecode_offset);
