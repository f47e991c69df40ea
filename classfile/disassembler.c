#include "classfile/disassembler.h"

#include "classfile/bytecode.h"
#include "classfile/constants.h"
#include "classfile/descriptor.h"

#include <inttypes.h>

/* Escapes what would break the line or the quotes. */
static void print_quoted(Buffer *out, Span text) {
    buffer_append_char(out, '"');
    for (uint32_t i = 0; i < text.length; i++) {
        uint8_t byte = text.data[i];
        if (byte == '"' || byte == '\\' || byte == '\n')
            buffer_printf(out, "\\%c", byte == '\n' ? 'n' : byte);
        else if (byte < ' ' || byte == 0x7f)
            buffer_printf(out, "\\u%04x", byte);
        else
            buffer_append_char(out, (char)byte);
    }
    buffer_append_char(out, '"');
}

static void print_method_handle(Buffer *out, const ClassFile *file, MethodHandleConstant handle) {
    static const char *const kinds[] = {"getField",      "getStatic",        "putField",
                                        "putStatic",     "invokeVirtual",    "invokeStatic",
                                        "invokeSpecial", "newInvokeSpecial", "invokeInterface"};
    buffer_printf(out, "REF_%s ", kinds[handle.kind - REF_GET_FIELD]);
    disassemble_constant(out, file, handle.member_index);
}

void disassemble_constant(Buffer *out, const ClassFile *file, unsigned index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: buffer_printf(out, "%" PRId32, constant_integer(file, index)); break;
    case CONSTANT_LONG: buffer_printf(out, "%" PRId64 "L", constant_long(file, index)); break;
    case CONSTANT_FLOAT: buffer_printf(out, "%.9gf", constant_float(file, index)); break;
    case CONSTANT_DOUBLE: buffer_printf(out, "%.17gd", constant_double(file, index)); break;
    case CONSTANT_CLASS: buffer_append_text(out, constant_class_name(file, index)); break;
    case CONSTANT_STRING: print_quoted(out, constant_string_bytes(file, index)); break;
    case CONSTANT_METHOD_TYPE: buffer_append_text(out, constant_method_type(file, index)); break;
    case CONSTANT_METHOD_HANDLE: print_method_handle(out, file, constant_method_handle(file, index)); break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF: {
        MemberConstant member = constant_member(file, index);
        buffer_printf(out, "%s.%s:%s", member.owner, member.name, member.descriptor);
        break;
    }
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: {
        DynamicConstant site = constant_dynamic(file, index);
        buffer_printf(out, "#%u:%s:%s", site.bootstrap_index, site.name, site.descriptor);
        break;
    }
    default: buffer_printf(out, "#%u", index); break;
    }
}

static void print_cases(Buffer *out, const DecodedBytecode *decoded) {
    buffer_append_text(out, "{ ");
    for (uint32_t i = 0; i < decoded->case_count; i++) {
        SwitchCase entry = bytecode_case(decoded, i);
        buffer_printf(out, "%d: %d, ", entry.key, entry.target);
    }
    buffer_printf(out, "default: %d }", decoded->target);
}

static void print_operands(Buffer *out, const ClassFile *file, const DecodedBytecode *decoded) {
    switch (decoded->opcode) {
    case BC_SIPUSH: buffer_printf(out, "%d", decoded->value); break;
    case BC_ILOAD ... BC_ALOAD:
    case BC_ISTORE ... BC_ASTORE:
    case BC_RET: buffer_printf(out, "%u", decoded->index); break;
    case BC_IINC: buffer_printf(out, "%u, %d", decoded->index, decoded->value); break;
    case BC_IFEQ ... BC_JSR:
    case BC_IFNULL:
    case BC_IFNONNULL: buffer_printf(out, "%d", decoded->target); break;
    case BC_TABLESWITCH:
    case BC_LOOKUPSWITCH: print_cases(out, decoded); break;
    case BC_NEWARRAY: {
        const char *element = descriptor_primitive_name(bytecode_newarray_kind(decoded->value));
        buffer_append_text(out, element != NULL ? element : "?");
        break;
    }
    case BC_MULTIANEWARRAY:
        disassemble_constant(out, file, decoded->index);
        buffer_printf(out, ", %d", decoded->value);
        break;
    default: disassemble_constant(out, file, decoded->index); break;
    }
}

uint32_t disassemble_bytecode(Buffer *out, const ClassFile *file, const MethodInfo *method, uint32_t offset) {
    DecodedBytecode decoded;
    if (!bytecode_decode(method->code, method->code_length, offset, &decoded)) {
        buffer_printf(out, "illegal instruction 0x%02x", offset < method->code_length ? method->code[offset] : 0);
        return method->code_length;
    }
    buffer_append_text(out, bytecode_table[decoded.raw_opcode].name);
    if (decoded.raw_opcode == BC_WIDE)
        buffer_printf(out, " %s", bytecode_table[decoded.opcode].name);
    if (decoded.next > offset + 1) {
        buffer_append_char(out, ' ');
        print_operands(out, file, &decoded);
    }
    return decoded.next;
}
