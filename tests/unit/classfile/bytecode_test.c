#include "classfile/descriptor.h"
#include "classfile/disassembler.h"
#include "tests/unit/classfile/harness.h"
#include "tests/unit/classfile/samples.h"

static Arena arena;
static Buffer text;

START_TEST(every_encoding_decodes_to_its_normal_form) {
    static const struct {
        uint8_t code[6];
        DecodedBytecode expected;
    } cases[] = {
        {{BC_DLOAD_3}, {.opcode = BC_DLOAD, .next = 1, .index = 3}},
        {{BC_ASTORE_1}, {.opcode = BC_ASTORE, .next = 1, .index = 1}},
        {{BC_WIDE, BC_IINC, 1, 0, 0xff, 0xfe}, {.opcode = BC_IINC, .next = 6, .index = 256, .value = -2}},
        {{BC_ICONST_M1}, {.opcode = BC_SIPUSH, .next = 1, .value = -1}},
        {{BC_BIPUSH, 0x80}, {.opcode = BC_SIPUSH, .next = 2, .value = -128}},
        {{BC_FCONST_2}, {.opcode = BC_FCONST_0, .next = 1, .value = 2}},
        {{BC_LDC_W, 1, 2}, {.opcode = BC_LDC, .next = 3, .index = 258}},
        {{BC_JSR_W, 0, 1, 0, 0}, {.opcode = BC_JSR, .next = 5, .target = 65536}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        DecodedBytecode found, expected = cases[i].expected;
        ck_assert(!bytecode_decode(cases[i].code, expected.next - 1, 0, &found));
        ck_assert(bytecode_decode(cases[i].code, expected.next, 0, &found));
        ck_assert_int_eq(found.raw_opcode, cases[i].code[0]);
        ck_assert_msg(found.opcode == expected.opcode && found.next == expected.next && found.index == expected.index &&
                          found.value == expected.value && found.target == expected.target,
                      "case %zu", i);
    }
}
END_TEST

START_TEST(a_switch_over_every_int_does_not_overflow) {
    static const uint8_t code[] = {BC_TABLESWITCH, 0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0, 0x7f, 0xff, 0xff, 0xff};
    ck_assert(!bytecode_decode(code, sizeof code, 0, &(DecodedBytecode){0}));
}
END_TEST

START_TEST(instructions_are_disassembled) {
    Sample sample = {.method = "()V",
                     .code = "iload_0, tableswitch 0 0 0 0 0 9 0 0 0 4 0 0 0 5 0 0 0 1 0 0 0 2, "
                             "getfield a/B c I, wide 21 1 0, newarray 10, ifeq 0, bytes 255"};
    Span bytes = sample_build(&arena, &sample, MAJOR_JAVA_8);
    ClassFile *file = classfile_parse(&arena, bytes.data, bytes.length, (ClassFileOptions){0}, &(ClassFileError){0});
    for (uint32_t offset = 0; offset < file->methods->code_length; buffer_append_char(&text, '|'))
        offset = disassemble_bytecode(&text, file, file->methods, offset);
    ck_assert_str_eq(text.data, "iload_0|tableswitch { 4: 2, 5: 3, default: 10 }|getfield a/B.c:I|wide iload 256|"
                                "newarray int|ifeq 0|illegal instruction 0xff|");
}
END_TEST

START_TEST(descriptors_are_measured_and_spelled) {
    const char *method = "(J[[La/B);Z)[D";
    ck_assert(descriptor_is_valid_method(method));
    ck_assert_uint_eq(descriptor_parameter_count(method), 3);
    ck_assert_uint_eq(descriptor_parameter_slots(method), 4);
    descriptor_print_method(&text, "x/Y", "run", method);
    ck_assert_str_eq(text.data, "double[] x.Y.run(long, a.B)[][], boolean)");
    ck_assert_ptr_eq(descriptor_class_name(NULL, "La/B;I"), symbol_intern("a/B"));
    ck_assert_str_eq(descriptor_array_of(NULL, "a/B"), "[La/B;");
}
END_TEST

START_TEST(malformed_descriptors_are_invalid) {
    static const char *const malformed[] = {"",   "V", "[",  "L;", "La",   "La/;", "La.b;",
                                            "II", "(", "()", "(I", "()[V", "()VV"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        ck_assert_msg(!descriptor_is_valid_field(malformed[i]) && !descriptor_is_valid_method(malformed[i]), "%s",
                      malformed[i]);
    memset(buffer_extend(&text, DESCRIPTOR_MAX_DIMENSIONS + 1), '[', DESCRIPTOR_MAX_DIMENSIONS + 1);
    buffer_append_char(&text, 'I');
    ck_assert(!descriptor_is_valid_field(text.data));
    ck_assert(descriptor_is_valid_field(text.data + 1));
}
END_TEST

const char *add_tests(TCase *tests) {
    tcase_add_test(tests, every_encoding_decodes_to_its_normal_form);
    tcase_add_test(tests, a_switch_over_every_int_does_not_overflow);
    tcase_add_test(tests, instructions_are_disassembled);
    tcase_add_test(tests, descriptors_are_measured_and_spelled);
    tcase_add_test(tests, malformed_descriptors_are_invalid);
    return "bytecode";
}
