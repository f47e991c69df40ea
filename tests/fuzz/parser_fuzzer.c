/* Parses any bytes. If they are a class, reads all of it through the accessors, which trust the parser's checks. */
#include "classfile/attributes.h"
#include "classfile/constants.h"
#include "classfile/descriptor.h"
#include "classfile/disassembler.h"

static void read_classes(const ClassFile *file, IndexList list, Buffer *text) {
    for (unsigned i = 0; i < list.count; i++)
        descriptor_print_class(text, constant_class_name(file, index_list_get(list, i)));
}

static void read_method(const ClassFile *file, const MethodInfo *method, Buffer *text) {
    descriptor_print_method(text, file->name, method->name, method->descriptor);
    attribute_signature(file, method->attributes);
    read_classes(file, method_info_exceptions(file, method), text);
    Reader entries;
    for (int count = method_info_parameters(file, method, &entries); count > 0; count--)
        method_parameter_next(&entries);
    for (unsigned i = 0; i < method->handler_count; i++)
        constant_class_name(file, method_info_handler(method, i).catch_type);
    method_info_line(file, method, method->code_length / 2);
    method_info_local(file, method, 0, 0);
    for (uint32_t offset = 0; offset < method->code_length;)
        offset = disassemble_bytecode(text, file, method, offset);
}

static void read_class(const ClassFile *file, Buffer *text) {
    for (unsigned i = 0; i < file->constant_count; i++)
        disassemble_constant(text, file, i);
    for (unsigned i = 0; i < file->field_count; i++) {
        descriptor_print_type(text, file->fields[i].descriptor);
        attribute_signature(file, file->fields[i].attributes);
    }
    for (unsigned i = 0; i < file->method_count; i++)
        read_method(file, &file->methods[i], text);
    classfile_source_file(file);
    constant_class_name(file, classfile_nest_host(file));
    constant_class_name(file, classfile_enclosing_method(file).class_index);
    read_classes(file, classfile_nest_members(file), text);
    read_classes(file, classfile_permitted_subclasses(file), text);
    Reader entries;
    for (unsigned count = classfile_inner_classes(file, &entries); count > 0; count--)
        constant_class_name(file, inner_class_next(file, &entries).outer_class);
    for (int count = classfile_record_components(file, &entries); count > 0; count--)
        attribute_signature(file, record_component_next(file, &entries).attributes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Arena arena = {0};
    Buffer text = {0};
    ClassFileError error;
    classfile_parse(&arena, bytes, length, (ClassFileOptions){.trusted = true}, &error);
    ClassFile *file = classfile_parse(&arena, bytes, length, (ClassFileOptions){.preview_enabled = true}, &error);
    if (file != NULL)
        read_class(file, &text);
    buffer_free(&text);
    arena_free(&arena);
    return 0;
}
