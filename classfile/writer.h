/* classfile/writer.h: builds a class file in memory, for classes that the VM makes and for tests.
 * Calls may come in any order, but only one method is open at a time. It checks nothing: the parser does. */
#pragma once

#include "classfile/buffer.h"
#include "classfile/bytecode.h"
#include "classfile/constants.h"
#include "classfile/table.h"

/* Entries that the file precedes with their number. */
typedef struct {
    Buffer bytes;
    uint16_t count;
} WriterSection;

typedef struct {
    uint16_t major_version;
    uint16_t access;
    uint16_t this_class;
    uint16_t super_class;
    Table utf8_indices; /* Symbol to pool index, so that each text is written once. */
    SymbolHolder symbols;
    WriterSection pool, interfaces, fields, methods, attributes;
    Buffer code; /* Of the open method. Its length is the offset of the next instruction; raw bytes may be added. */
    WriterSection handlers, code_attributes;
} ClassWriter;

/* `super_name` may be NULL. */
void writer_begin(ClassWriter *writer, uint16_t major_version, uint16_t access, const char *name,
                  const char *super_name);
Span writer_finish(ClassWriter *writer, Arena *arena); /* Puts the file in `arena` and frees the writer. */

/* Constants. Each returns the entry's index. */
uint16_t writer_utf8(ClassWriter *writer, const char *text);
uint16_t writer_class(ClassWriter *writer, const char *name);
uint16_t writer_string(ClassWriter *writer, const char *text);
uint16_t writer_number(ClassWriter *writer, ConstantTag tag, uint64_t bits); /* Integer, Float, Long or Double. */
uint16_t writer_name_and_type(ClassWriter *writer, const char *name, const char *descriptor);
uint16_t writer_member(ClassWriter *writer, ConstantTag tag, const char *owner, const char *name,
                       const char *descriptor);
uint16_t writer_constant(ClassWriter *writer, ConstantTag tag, const void *body, size_t length); /* Any entry. */

void writer_interface(ClassWriter *writer, const char *name);
void writer_field(ClassWriter *writer, uint16_t access, const char *name, const char *descriptor);
/* `section` is the writer's `attributes` or `code_attributes`. */
void writer_attribute(ClassWriter *writer, WriterSection *section, const char *name, const void *body, size_t length);

/* Write a method's instructions first, then close it with writer_method. Without any, it gets no Code attribute. */
void writer_op(ClassWriter *writer, Bytecode opcode);
void writer_op_u1(ClassWriter *writer, Bytecode opcode, uint8_t operand);
void writer_op_u2(ClassWriter *writer, Bytecode opcode, uint16_t operand);
void writer_load(ClassWriter *writer, const char *type, uint8_t slot); /* iload, aload... as suits the descriptor. */
void writer_return(ClassWriter *writer, const char *type);
/* A field access or a call. Only invokeinterface gets an InterfaceMethodref: for a static or special call to an
 * interface, use writer_op_u2 with writer_member. */
void writer_op_member(ClassWriter *writer, Bytecode opcode, const char *owner, const char *name,
                      const char *descriptor);
void writer_handler(ClassWriter *writer, ExceptionEntry entry);
void writer_method(ClassWriter *writer, uint16_t access, const char *name, const char *descriptor, uint16_t max_stack,
                   uint16_t max_locals);
