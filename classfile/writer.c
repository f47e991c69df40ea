#include "classfile/writer.h"

#include "classfile/descriptor.h"

#include <string.h>

/* Counts a new entry and returns the buffer to write it to. */
static Buffer *add_entry(WriterSection *section) {
    section->count++;
    return &section->bytes;
}

static void move_bytes(Buffer *out, Buffer *bytes) {
    buffer_append(out, bytes->data, bytes->length);
    buffer_free(bytes);
}

static void move_section(Buffer *out, WriterSection *section) {
    buffer_append_u2(out, section->count);
    move_bytes(out, &section->bytes);
    section->count = 0;
}

void writer_begin(ClassWriter *writer, uint16_t major_version, uint16_t access, const char *name,
                  const char *super_name) {
    *writer = (ClassWriter){.major_version = major_version, .access = access, .pool.count = 1};
    writer->this_class = writer_class(writer, name);
    writer->super_class = super_name != NULL ? writer_class(writer, super_name) : 0;
}

Span writer_finish(ClassWriter *writer, Arena *arena) {
    Buffer out = {0};
    buffer_append_u4(&out, 0xcafebabe);
    buffer_append_u2(&out, 0);
    buffer_append_u2(&out, writer->major_version);
    move_section(&out, &writer->pool);
    buffer_append_u2(&out, writer->access);
    buffer_append_u2(&out, writer->this_class);
    buffer_append_u2(&out, writer->super_class);
    move_section(&out, &writer->interfaces);
    move_section(&out, &writer->fields);
    move_section(&out, &writer->methods);
    move_section(&out, &writer->attributes);
    Span file = {arena_copy(arena, out.data, out.length), (uint32_t)out.length};
    buffer_free(&out);
    table_free(&writer->utf8_indices);
    symbol_release(&writer->symbols);
    return file;
}

uint16_t writer_constant(ClassWriter *writer, ConstantTag tag, const void *body, size_t length) {
    uint16_t index = writer->pool.count;
    writer->pool.count += tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE ? 2 : 1;
    buffer_append_char(&writer->pool.bytes, (char)tag);
    buffer_append(&writer->pool.bytes, body, length);
    return index;
}

/* Starts an entry whose body begins with a two-byte number. */
static uint16_t begin_constant(ClassWriter *writer, ConstantTag tag, uint16_t first) {
    return writer_constant(writer, tag, (uint8_t[]){first >> 8, first & 0xff}, 2);
}

static uint16_t add_pair(ClassWriter *writer, ConstantTag tag, uint16_t first, uint16_t second) {
    uint16_t index = begin_constant(writer, tag, first);
    buffer_append_u2(&writer->pool.bytes, second);
    return index;
}

uint16_t writer_utf8(ClassWriter *writer, const char *text) {
    Symbol symbol = symbol_hold(&writer->symbols, text, strlen(text));
    uintptr_t index = (uintptr_t)table_get(&writer->utf8_indices, symbol);
    if (index == 0) {
        index = begin_constant(writer, CONSTANT_UTF8, symbol_length(symbol));
        buffer_append_text(&writer->pool.bytes, symbol);
        table_put(&writer->utf8_indices, symbol, (void *)index);
    }
    return index;
}

uint16_t writer_class(ClassWriter *writer, const char *name) {
    return begin_constant(writer, CONSTANT_CLASS, writer_utf8(writer, name));
}

uint16_t writer_string(ClassWriter *writer, const char *text) {
    return begin_constant(writer, CONSTANT_STRING, writer_utf8(writer, text));
}

uint16_t writer_number(ClassWriter *writer, ConstantTag tag, uint64_t bits) {
    uint16_t index = writer_constant(writer, tag, NULL, 0);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE)
        buffer_append_u4(&writer->pool.bytes, bits >> 32);
    buffer_append_u4(&writer->pool.bytes, (uint32_t)bits);
    return index;
}

uint16_t writer_name_and_type(ClassWriter *writer, const char *name, const char *descriptor) {
    uint16_t name_index = writer_utf8(writer, name);
    return add_pair(writer, CONSTANT_NAME_AND_TYPE, name_index, writer_utf8(writer, descriptor));
}

uint16_t writer_member(ClassWriter *writer, ConstantTag tag, const char *owner, const char *name,
                       const char *descriptor) {
    uint16_t owner_index = writer_class(writer, owner);
    return add_pair(writer, tag, owner_index, writer_name_and_type(writer, name, descriptor));
}

void writer_interface(ClassWriter *writer, const char *name) {
    buffer_append_u2(add_entry(&writer->interfaces), writer_class(writer, name));
}

static void add_member(ClassWriter *writer, Buffer *out, uint16_t access, const char *name, const char *descriptor,
                       WriterSection *attributes) {
    buffer_append_u2(out, access);
    buffer_append_u2(out, writer_utf8(writer, name));
    buffer_append_u2(out, writer_utf8(writer, descriptor));
    move_section(out, attributes);
}

void writer_field(ClassWriter *writer, uint16_t access, const char *name, const char *descriptor) {
    add_member(writer, add_entry(&writer->fields), access, name, descriptor, &(WriterSection){0});
}

void writer_attribute(ClassWriter *writer, WriterSection *section, const char *name, const void *body, size_t length) {
    Buffer *out = add_entry(section);
    buffer_append_u2(out, writer_utf8(writer, name));
    buffer_append_u4(out, length);
    buffer_append(out, body, length);
}

void writer_op(ClassWriter *writer, Bytecode opcode) { buffer_append_char(&writer->code, (char)opcode); }

void writer_op_u1(ClassWriter *writer, Bytecode opcode, uint8_t operand) {
    buffer_append(&writer->code, (uint8_t[]){opcode, operand}, 2);
}

void writer_op_u2(ClassWriter *writer, Bytecode opcode, uint16_t operand) {
    writer_op(writer, opcode);
    buffer_append_u2(&writer->code, operand);
}

/* The loads and the returns both come in this order of types. */
static unsigned type_position(const char *type) {
    static const char order[] = "IJFDAV";
    return strchr(order, descriptor_stack_kind(type)) - order;
}

void writer_load(ClassWriter *writer, const char *type, uint8_t slot) {
    writer_op_u1(writer, BC_ILOAD + type_position(type), slot);
}
void writer_return(ClassWriter *writer, const char *type) { writer_op(writer, BC_IRETURN + type_position(type)); }

void writer_op_member(ClassWriter *writer, Bytecode opcode, const char *owner, const char *name,
                      const char *descriptor) {
    ConstantTag tag = opcode <= BC_PUTFIELD          ? CONSTANT_FIELDREF
                      : opcode == BC_INVOKEINTERFACE ? CONSTANT_INTERFACE_METHODREF
                                                     : CONSTANT_METHODREF;
    writer_op_u2(writer, opcode, writer_member(writer, tag, owner, name, descriptor));
    if (opcode == BC_INVOKEINTERFACE)
        buffer_append(&writer->code, (uint8_t[]){descriptor_parameter_slots(descriptor) + 1, 0}, 2);
}

void writer_handler(ClassWriter *writer, ExceptionEntry entry) {
    Buffer *out = add_entry(&writer->handlers);
    buffer_append_u2(out, entry.start);
    buffer_append_u2(out, entry.end);
    buffer_append_u2(out, entry.handler);
    buffer_append_u2(out, entry.catch_type);
}

void writer_method(ClassWriter *writer, uint16_t access, const char *name, const char *descriptor, uint16_t max_stack,
                   uint16_t max_locals) {
    WriterSection attributes = {0};
    if (writer->code.length != 0) {
        Buffer body = {0};
        buffer_append_u2(&body, max_stack);
        buffer_append_u2(&body, max_locals);
        buffer_append_u4(&body, writer->code.length);
        move_bytes(&body, &writer->code);
        move_section(&body, &writer->handlers);
        move_section(&body, &writer->code_attributes);
        writer_attribute(writer, &attributes, "Code", body.data, body.length);
        buffer_free(&body);
    }
    add_member(writer, add_entry(&writer->methods), access, name, descriptor, &attributes);
}
