#pragma once

#include <check.h>
#include <string.h>

#define assert_contains(text, part) ck_assert_msg(strstr(text, part) != NULL, "\"%s\" lacks \"%s\"", text, part)

/* Each test file defines this; harness.c runs what it adds, as a suite with the name that it returns. */
const char *add_tests(TCase *tests);
