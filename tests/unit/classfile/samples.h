/* Small classes, well and ill typed, written in a tiny assembly language. They are also the fuzzers' seeds. */
#pragma once

#include "classfile/writer.h"

/* The class Sample extends java.util.AbstractList, and has the field `int own` and one method. */
typedef struct {
    enum { INFERRED = 1, CHECKED = 2, BOTH = 3 } algorithms;
    const char *method; /* "(I)V" for a static method called run, or a name and a descriptor: "<init> ()V". */
    const char *code;
    const char *error; /* Part of the VerifyError's message; NULL for a sound method. */
} Sample;

enum { SAMPLE_MAX_STACK = 6, SAMPLE_MAX_LOCALS = 6 };

extern const Sample samples[];
extern const unsigned sample_count;

/* Writes instructions, separated by commas. An operand is a number, an offset to jump to, a class, or a member's class,
 * name and descriptor. "bytes 1 2" is raw code, and "catch START END HANDLER [CLASS]" a handler.
 * "map 0 1 64 7 CLASS" is the StackMapTable: a number is a byte and a class its index. */
void sample_assemble(ClassWriter *writer, const char *code);

Span sample_build(Arena *arena, const Sample *sample, uint16_t major_version);
