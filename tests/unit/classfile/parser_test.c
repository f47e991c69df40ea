#include "classfile/attributes.h"
#include "tests/unit/classfile/harness.h"
#include "tests/unit/classfile/library.h"
#include "tests/unit/classfile/samples.h"

#include <stdlib.h>

static Arena arena;
static ClassWriter writer;
static ClassFileError error;

static void begin(uint16_t major_version, uint16_t access) {
    writer_begin(&writer, major_version, access, "Sample", "java/lang/Object");
}
static ClassFile *parse(Span bytes, ClassFileOptions options) {
    return classfile_parse(&arena, bytes.data, bytes.length, options, &error);
}
static ClassFile *finish(void) { return parse(writer_finish(&writer, &arena), (ClassFileOptions){0}); }

static void expect_refusal(const char *part) {
    ck_assert_msg(finish() == NULL, "accepted in spite of: %s", part);
    ck_assert_str_eq(error.exception, "java/lang/ClassFormatError");
    assert_contains(error.message, part);
}

static ClassFile *parse_jdk(const char *name) {
    ImageResource found;
    ck_assert(image_find_class(library_image(), name, &found));
    return parse(found.bytes, (ClassFileOptions){.trusted = true});
}

static const MethodInfo *method_named(const ClassFile *file, const char *name) {
    for (unsigned i = 0; i < file->method_count; i++)
        if (file->methods[i].name == symbol_intern(name))
            return &file->methods[i];
    ck_abort_msg("%s has no %s", file->name, name);
    return NULL;
}

START_TEST(what_is_written_is_read_back) {
    begin(MAJOR_JAVA_17, ACC_PUBLIC);
    uint16_t wide = writer_number(&writer, CONSTANT_LONG, -5),
             half = writer_number(&writer, CONSTANT_FLOAT, 0x3f000000);
    uint16_t text = writer_string(&writer, "text"), field = writer_member(&writer, CONSTANT_FIELDREF, "a/B", "c", "[I");
    writer_interface(&writer, "java/lang/Runnable");
    sample_assemble(&writer, "nop, return, catch 0 1 1");
    writer_attribute(&writer, &writer.code_attributes, "LineNumberTable", (uint8_t[]){0, 1, 0, 1, 0, 9}, 6);
    writer_attribute(&writer, &writer.code_attributes, "LineNumberTable", (uint8_t[]){0, 1, 0, 0, 0, 7}, 6);
    uint8_t variables[] = {0, 1, 0, 1, 0, 1, 0, writer_utf8(&writer, "count"), 0, writer_utf8(&writer, "I"), 0, 1};
    writer_attribute(&writer, &writer.code_attributes, "LocalVariableTable", variables, sizeof variables);
    writer_method(&writer, ACC_PUBLIC, "run", "()V", 1, 2);
    ClassFile *file = finish();
    ck_assert_ptr_eq(file->interfaces[0], symbol_intern("java/lang/Runnable"));
    ck_assert_int_eq(constant_long(file, wide), -5);
    ck_assert_int_eq(constant_tag(file, wide + 1), CONSTANT_INVALID);
    ck_assert(constant_float(file, half) == 0.5f);
    ck_assert_str_eq(constant_string(file, text), "text");
    ck_assert_str_eq(constant_member(file, field).owner, "a/B");
    ck_assert_str_eq(constant_member(file, field).descriptor, "[I");
    ck_assert_int_eq(method_info_handler(file->methods, 0).handler, 1);
    ck_assert_int_eq(method_info_line(file, file->methods, 0), 7);
    ck_assert_int_eq(method_info_line(file, file->methods, 1), 9);
    ck_assert_str_eq(method_info_local(file, file->methods, 1, 1).name, "count");
    ck_assert_ptr_null(method_info_local(file, file->methods, 1, 0).name);
}
END_TEST

START_TEST(every_truncation_is_reported) {
    Span whole = parse_jdk("java/util/function/Function")->bytes;
    for (uint32_t length = 0; length < whole.length; length++) {
        uint8_t *exact =
            memcpy(malloc(length + (length == 0)), whole.data, length); /* So that ASan sees a read past it. */
        ck_assert_ptr_null(parse((Span){exact, length}, (ClassFileOptions){.trusted = _i}));
        ck_assert_str_eq(error.message, "Truncated class file");
        free(exact);
    }
}
END_TEST

START_TEST(versions_follow_the_running_jdk) {
    static const struct {
        uint16_t major, minor;
        bool preview;
        const char *error;
    } cases[] = {
        {45, 3, false, NULL},
        {65, 0, false, NULL},
        {65, 0xffff, true, NULL},
        {44, 0, false, "invalid major"},
        {66, 0, false, "versions up to 65.0"},
        {61, 1, false, "non-zero minor"},
        {65, 0xffff, false, "--enable-preview"},
        {64, 0xffff, true, "preview features that are unsupported"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        begin(cases[i].major, 0);
        Span bytes = writer_finish(&writer, &arena);
        memcpy((uint8_t *)bytes.data + 4, (uint8_t[]){cases[i].minor >> 8, cases[i].minor & 0xff}, 2);
        ClassFile *file = parse(bytes, (ClassFileOptions){.newest_major = 65, .preview_enabled = cases[i].preview});
        ck_assert((file != NULL) == (cases[i].error == NULL));
        if (file == NULL) {
            ck_assert_str_eq(error.exception, "java/lang/UnsupportedClassVersionError");
            assert_contains(error.message, cases[i].error);
        }
    }
}
END_TEST

START_TEST(bad_constants_are_refused) {
    static const struct {
        ConstantTag tag;
        uint8_t body[4], length;
        const char *error;
    } cases[] = {
        {2, {0}, 2, "Unknown constant tag 2"},
        {CONSTANT_UTF8, {0, 1, 0}, 3, "Illegal UTF8"},
        {CONSTANT_CLASS, {0, 2}, 2, "Invalid constant pool index 2"},
        {CONSTANT_STRING, {9, 9}, 2, "Invalid constant pool index 2313"},
        {CONSTANT_METHOD_TYPE, {0, 1}, 2, "Illegal method signature \"Sample\""},
        {CONSTANT_METHOD_HANDLE, {10, 0, 1}, 3, "Bad method handle kind"},
        {CONSTANT_DYNAMIC, {0}, 4, "does not support constant tag 17"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        begin(MAJOR_JAVA_8, 0);
        writer_constant(&writer, cases[i].tag, cases[i].body, cases[i].length);
        expect_refusal(cases[i].error);
    }
}
END_TEST

START_TEST(bad_methods_are_refused) {
    static const struct {
        uint16_t access;
        const char *name, *descriptor, *code, *error;
    } cases[] = {
        {ACC_PUBLIC | ACC_PRIVATE, "a", "()V", "return", "illegal modifiers 0x3"},
        {ACC_STATIC, "<init>", "()V", "return", "illegal modifiers"},
        {0, "<clinit>", "()V", "return", "not static"},
        {0, "<init>", "()I", "return", "illegal signature"},
        {0, "a.b", "()V", "return", "Illegal method name"},
        {0, "a", "(V)V", "return", "Illegal method signature"},
        {0, "a", "(J)V", "return", "Arguments can't fit"},
        {0, "a", "()V", "bytes", "Absent Code"},
        {ACC_NATIVE, "a", "()V", "return", "Code attribute in native"},
        {0, "a", "()V", "return, catch 0 2 0", "Illegal exception table range"},
        {0, "a", "()V", "return, map 0 0, map 0 0", "Multiple 'StackMapTable'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        begin(MAJOR_JAVA_8, 0);
        sample_assemble(&writer, cases[i].code);
        writer_method(&writer, cases[i].access, cases[i].name, cases[i].descriptor, 1, 2);
        expect_refusal(cases[i].error);
    }
}
END_TEST

START_TEST(bad_classes_are_refused) {
    begin(MAJOR_JAVA_8, ACC_INTERFACE);
    expect_refusal("Illegal class modifiers");
    begin(MAJOR_JAVA_8, 0);
    writer_field(&writer, 0, "twin", "I");
    writer_field(&writer, ACC_STATIC, "twin", "I");
    expect_refusal("Duplicate field name \"twin\" with signature \"I\" in class file Sample");
    begin(MAJOR_JAVA_8, 0);
    writer_attribute(&writer, &writer.attributes, "SourceFile", (uint8_t[]){0, 1, 0}, 3);
    expect_refusal("Wrong SourceFile attribute length 3");
    begin(MAJOR_JAVA_8, 0);
    uint8_t site[] = {0, 0, 0, writer_name_and_type(&writer, "run", "()V")};
    writer_constant(&writer, CONSTANT_INVOKE_DYNAMIC, site, sizeof site);
    expect_refusal("Missing BootstrapMethods");
}
END_TEST

START_TEST(an_attribute_newer_than_its_file_is_ignored) {
    begin(MAJOR_JAVA_8, 0);
    writer_attribute(&writer, &writer.attributes, "NestHost", "junk", 4);
    ck_assert_int_eq(classfile_nest_host(finish()), 0);
}
END_TEST

START_TEST(attributes_of_jdk_classes_are_read) {
    ClassFile *state = parse_jdk("java/lang/Thread$State");
    ck_assert_str_eq(classfile_source_file(state), "Thread.java");
    ck_assert_str_eq(constant_class_name(state, classfile_nest_host(state)), "java/lang/Thread");
    assert_contains(attribute_signature(state, state->attributes), "Enum<");
    Reader entries;
    ck_assert_uint_ge(classfile_inner_classes(state, &entries), 1);
    ck_assert_str_eq(inner_class_next(state, &entries).simple_name, "State");
    ck_assert_int_eq(classfile_record_components(state, &entries), -1);

    ClassFile *record = parse_jdk("jdk/net/UnixDomainPrincipal");
    ck_assert_int_eq(classfile_record_components(record, &entries), 2);
    ck_assert_str_eq(record_component_next(record, &entries).name, "user");
    ck_assert_str_eq(record_component_next(record, &entries).name, "group");
    ck_assert_int_eq(constant_tag(record, classfile_bootstrap_method(record, 0).method_handle), CONSTANT_METHOD_HANDLE);

    ClassFile *object = parse_jdk("java/lang/Object");
    IndexList thrown = method_info_exceptions(object, method_named(object, "clone"));
    ck_assert_str_eq(constant_class_name(object, index_list_get(thrown, 0)), "java/lang/CloneNotSupportedException");
    ck_assert_uint_gt(classfile_permitted_subclasses(parse_jdk("java/lang/constant/ConstantDesc")).count, 1);
    ck_assert(method_named(parse_jdk("java/lang/invoke/MethodHandles"), "lookup")->annotations &
              ANNOTATION_CALLER_SENSITIVE);
}
END_TEST

const char *add_tests(TCase *tests) {
    tcase_add_test(tests, what_is_written_is_read_back);
    tcase_add_loop_test(tests, every_truncation_is_reported, 0, 2);
    tcase_add_test(tests, versions_follow_the_running_jdk);
    tcase_add_test(tests, bad_constants_are_refused);
    tcase_add_test(tests, bad_methods_are_refused);
    tcase_add_test(tests, bad_classes_are_refused);
    tcase_add_test(tests, an_attribute_newer_than_its_file_is_ignored);
    tcase_add_test(tests, attributes_of_jdk_classes_are_read);
    return "parser";
}
