#include "tests/unit/classfile/harness.h"

int main(void) {
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 120);
    Suite *suite = suite_create(add_tests(tests));
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures != 0;
}
