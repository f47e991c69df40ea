#include "tests/unit/classfile/samples.h"

#include <stdlib.h>
#include <string.h>

static char *next_word(char **line) { return strtok_r(NULL, " ", line); }
static uint16_t next_number(char **line) { return strtol(next_word(line), NULL, 10); }

static void append_bytes(ClassWriter *writer, Buffer *out, char **line) {
    for (char *word, *end; (word = next_word(line)) != NULL;) {
        long number = strtol(word, &end, 10);
        if (end != word)
            buffer_append_char(out, (char)number);
        else
            buffer_append_u2(out, writer_class(writer, word));
    }
}

static void assemble_instruction(ClassWriter *writer, const char *name, char **line) {
    Bytecode opcode = BC_NOP;
    while (strcmp(bytecode_table[opcode].name, name) != 0)
        opcode++;
    if (opcode >= BC_GETSTATIC && opcode <= BC_INVOKEINTERFACE) {
        char *owner = next_word(line), *member = next_word(line), *descriptor = next_word(line);
        writer_op_member(writer, opcode, owner, member, descriptor);
    } else if (bytecode_has_target(opcode) && bytecode_table[opcode].length == 3) {
        writer_op_u2(writer, opcode, next_number(line) - writer->code.length);
    } else {
        writer_op(writer, opcode);
        append_bytes(writer, &writer->code, line);
    }
}

static void assemble_line(ClassWriter *writer, char *line) {
    const char *name = strtok_r(line, " ", &line);
    if (strcmp(name, "bytes") == 0) {
        append_bytes(writer, &writer->code, &line);
    } else if (strcmp(name, "catch") == 0) {
        uint16_t start = next_number(&line), end = next_number(&line), handler = next_number(&line);
        const char *class = next_word(&line);
        writer_handler(writer, (ExceptionEntry){start, end, handler, class != NULL ? writer_class(writer, class) : 0});
    } else if (strcmp(name, "map") == 0) {
        Buffer table = {0};
        append_bytes(writer, &table, &line);
        writer_attribute(writer, &writer->code_attributes, "StackMapTable", table.data, table.length);
        buffer_free(&table);
    } else {
        assemble_instruction(writer, name, &line);
    }
}

void sample_assemble(ClassWriter *writer, const char *code) {
    char *copy = strdup(code), *rest = copy;
    while (rest != NULL)
        assemble_line(writer, strsep(&rest, ","));
    free(copy);
}

Span sample_build(Arena *arena, const Sample *sample, uint16_t major_version) {
    ClassWriter writer;
    writer_begin(&writer, major_version, ACC_PUBLIC | ACC_SUPER, "Sample", "java/util/AbstractList");
    writer_field(&writer, 0, "own", "I");
    sample_assemble(&writer, sample->code);
    const char *descriptor = strchr(sample->method, '(');
    bool is_static = descriptor == sample->method;
    const char *name = is_static ? "run" : symbol_intern_bytes(sample->method, descriptor - 1 - sample->method);
    writer_method(&writer, is_static ? ACC_STATIC : 0, name, descriptor, SAMPLE_MAX_STACK, SAMPLE_MAX_LOCALS);
    return writer_finish(&writer, arena);
}
