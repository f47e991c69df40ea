#include "tests/unit/classfile/harness.h"
#include "tests/unit/classfile/library.h"

#include <stdlib.h>
#include <unistd.h>

static Buffer error;

START_TEST(classes_are_found_in_their_modules) {
    const Image *image = library_image();
    ImageResource found;
    ck_assert(image_find_class(image, "java/sql/Date", &found));
    ck_assert_str_eq(found.module, "java.sql");
    ck_assert_uint_eq(bytes_u4(found.bytes.data), 0xcafebabe);
    ck_assert(!image_find_class(image, "java/lang/Absent", &found));
    ck_assert(!image_find_class(image, "Main", &found));
    ck_assert_str_eq(image_package_module(image, "java/lang/Object", strlen("java/lang")), "java.base");
    ck_assert_ptr_null(image_package_module(image, "java", 4));
    char overlong[5000] = "java/lang/";
    memset(overlong + 10, 'x', sizeof overlong - 11);
    ck_assert(!image_find_class(image, overlong, &found));
}
END_TEST

static void expect_refusal(const uint32_t *words, size_t size, const char *part) {
    char path[] = "/tmp/bobbin-image-XXXXXX";
    int descriptor = mkstemp(path);
    ck_assert_int_eq(write(descriptor, words, size), size);
    close(descriptor);
    buffer_truncate(&error, 0);
    Image *image = image_open(path, &error);
    unlink(path);
    ck_assert_ptr_null(image);
    assert_contains(error.data, part);
}

START_TEST(a_bad_image_is_refused_with_the_cause) {
    ck_assert_ptr_null(image_open("/absent/modules", &error));
    assert_contains(error.data, "/absent/modules");
    expect_refusal((uint32_t[8]){0}, 32, "not a module image");
    expect_refusal((uint32_t[8]){0xcafedada, 0x20000}, 32, "not version 1.0");
    expect_refusal((uint32_t[8]){0xcafedada, 0x10000, 0, 1, 0xffffffff, 1, 1}, 32, "damaged");

    /* One slot, whose location has a module, parent, base, extension and compressed size. */
    static const uint8_t location[12] = {8, 1, 16, 11, 24, 21, 32, 28, 48, 1};
    static const char strings[36] = "\0java.base\0java/lang\0Object\0class";
    uint32_t compressed[21] = {0xcafedada, 0x10000, 0, 1, 1, sizeof location, sizeof strings, -1, 0};
    memcpy(&compressed[9], location, sizeof location);
    memcpy(&compressed[12], strings, sizeof strings);
    expect_refusal(compressed, sizeof compressed, "compressed");
}
END_TEST

const char *add_tests(TCase *tests) {
    tcase_add_test(tests, classes_are_found_in_their_modules);
    tcase_add_test(tests, a_bad_image_is_refused_with_the_cause);
    return "image";
}
