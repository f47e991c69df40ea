#include "tests/unit/classfile/harness.h"
#include "tests/unit/classfile/library.h"
#include "tests/unit/classfile/samples.h"

static Arena arena;
static Buffer message, loads;

static bool verify(Span bytes) {
    ClassFileError error = {0};
    ClassFile *file = classfile_parse(&arena, bytes.data, bytes.length, (ClassFileOptions){0}, &error);
    ck_assert_msg(file != NULL, "%s", error.message);
    buffer_truncate(&message, 0);
    buffer_truncate(&loads, 0);
    return library_verify(file, &message, &loads);
}

static bool verify_code(uint16_t major_version, const char *method, const char *code) {
    return verify(sample_build(&arena, &(Sample){.method = method, .code = code}, major_version));
}

static void expect_verdict(const Sample *sample, uint16_t major_version) {
    bool sound = verify(sample_build(&arena, sample, major_version));
    ck_assert_msg(sound == (sample->error == NULL), "%s: %s", sample->code, sound ? "accepted" : buffer_text(&message));
    if (!sound)
        assert_contains(buffer_text(&message), sample->error);
}

START_TEST(each_sample_gets_its_verdict) {
    if (samples[_i].algorithms & INFERRED)
        expect_verdict(&samples[_i], MAJOR_JAVA_5);
    if (samples[_i].algorithms & CHECKED)
        expect_verdict(&samples[_i], MAJOR_JAVA_8);
}
END_TEST

START_TEST(only_version_50_falls_back_to_inference) {
    ck_assert(verify_code(MAJOR_JAVA_6, "(I)V", "iload_0, ifeq 4, return"));
    ck_assert_str_eq(buffer_text(&message), "");
    ck_assert(!verify_code(MAJOR_JAVA_7, "(I)V", "iload_0, ifeq 4, return"));
    ck_assert(!verify_code(MAJOR_JAVA_6, "(F)V", "iload_0, ifeq 4, return"));
}
END_TEST

START_TEST(classes_are_loaded_only_when_names_cannot_answer) {
    static const char *const cases[][2] = {
        {"(LAbsent;)LAbsent;", ""},
        {"(LAbsent;)Ljava/lang/Object;", ""},
        {"([LAbsent;)[Ljava/lang/Object;", ""},
        {"(LAbsent;)Ljava/util/List;", "java/util/List "},
        {"(Ljava/lang/Long;)Ljava/lang/Number;", "java/lang/Number java/lang/Long "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert(verify_code(MAJOR_JAVA_8, cases[i][0], "aload_0, areturn"));
        ck_assert_str_eq(buffer_text(&loads), cases[i][1]);
    }
}
END_TEST

START_TEST(a_failed_load_is_final_and_leaves_no_message) {
    ck_assert(!verify_code(MAJOR_JAVA_6, "(LOther;)LAbsent;", "aload_0, areturn"));
    ck_assert_str_eq(buffer_text(&message), "");
    ck_assert_str_eq(buffer_text(&loads), "Absent ");
}
END_TEST

/* Writes the last of 65,535 locals, then has 9,000 blocks, each the target of a jump. */
static Span build_huge_method(const char *block, bool with_handlers) {
    ClassWriter writer;
    writer_begin(&writer, MAJOR_JAVA_5, ACC_SUPER, "Huge", "java/lang/Object");
    sample_assemble(&writer, "goto 4, athrow, iconst_0, wide 54 255 254");
    for (int i = 0; i < 9000; i++) {
        uint16_t start = writer.code.length;
        sample_assemble(&writer, block);
        writer_op_u2(&writer, BC_GOTO, 3);
        if (with_handlers)
            writer_handler(&writer, (ExceptionEntry){start, writer.code.length, 3, 0});
    }
    writer_op(&writer, BC_RETURN);
    writer_method(&writer, ACC_STATIC, "run", "()V", 1, UINT16_MAX);
    return writer_finish(&writer, &arena);
}

START_TEST(a_huge_method_is_within_the_work_limit) { ck_assert(verify(build_huge_method("nop", true))); }
END_TEST

START_TEST(a_method_past_the_work_limit_is_refused) {
    ck_assert(!verify(build_huge_method("iconst_0, istore_0, fconst_0, fstore_0", false)));
    assert_contains(buffer_text(&message), "too complex");
}
END_TEST

START_TEST(every_class_of_java_base_passes) {
    unsigned count = 0;
    ImageResource found;
    for (uint32_t cursor = 0; image_next_class(library_image(), &cursor, &found);) {
        if (strcmp(found.module, "java.base") != 0 ||
            memmem(found.bytes.data, found.bytes.length, "\0\13module-info", 13))
            continue;
        ck_assert_msg(verify(found.bytes), "%s; loaded %s", buffer_text(&message), buffer_text(&loads));
        arena_free(&arena);
        count++;
    }
    ck_assert_uint_gt(count, 5000);
}
END_TEST

const char *add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_sample_gets_its_verdict, 0, sample_count);
    tcase_add_test(tests, only_version_50_falls_back_to_inference);
    tcase_add_test(tests, classes_are_loaded_only_when_names_cannot_answer);
    tcase_add_test(tests, a_failed_load_is_final_and_leaves_no_message);
    tcase_add_test(tests, a_huge_method_is_within_the_work_limit);
    tcase_add_test(tests, a_method_past_the_work_limit_is_refused);
    tcase_add_test(tests, every_class_of_java_base_passes);
    return "verifier";
}
