/* Strings. Native code always gets a copy, since most strings are not stored as UTF-16. */
#include "native/functions/families.h"

#include "classfile/utf8.h"
#include "vm/java_string.h"

#include <stdlib.h>

static jstring new_string(JNIEnv *env, const jchar *units, jsize length) {
    JNI_ENTER(self, env);
    if (length >= 0)
        return jni_local(self, string_new_utf16(self, units, length));
    throw_new(self, "java/lang/NegativeArraySizeException", "%d", length);
    return NULL;
}

static jstring new_string_utf(JNIEnv *env, const char *utf8) {
    JNI_ENTER(self, env);
    return jni_local(self, string_new(self, utf8));
}

static jsize get_string_length(JNIEnv *env, jstring string) {
    JNI_ENTER(self, env);
    return string_length(jni_object(string));
}

static void copy_units(const Object *string, jsize start, jsize count, jchar *units) {
    const uint8_t *bytes = string_bytes(string)->elements;
    bool latin1 = string_is_latin1(string);
    for (jsize i = 0; i < count; i++)
        units[i] = latin1 ? bytes[start + i] : ((const jchar *)bytes)[start + i];
}

/* Returns the number of bytes, and stores them unless `utf8` is NULL. */
static size_t encode(const Object *string, jsize start, jsize count, char *utf8) {
    enum { PIECE_LENGTH = 256 };
    size_t size = 0;
    while (count > 0) {
        jchar units[PIECE_LENGTH];
        jsize length = count < PIECE_LENGTH ? count : PIECE_LENGTH;
        copy_units(string, start, length, units);
        size += utf8_from_utf16(units, length, utf8 != NULL ? utf8 + size : NULL);
        start += length;
        count -= length;
    }
    return size;
}

static jlong get_string_utf_length_as_long(JNIEnv *env, jstring reference) {
    JNI_ENTER(self, env);
    Object *string = jni_object(reference);
    return (jlong)encode(string, 0, string_length(string), NULL);
}

static jsize get_string_utf_length(JNIEnv *env, jstring string) {
    jlong length = get_string_utf_length_as_long(env, string);
    return length < INT32_MAX ? (jsize)length : INT32_MAX - 1;
}

static const jchar *get_string_chars(JNIEnv *env, jstring reference, jboolean *is_copy) {
    JNI_ENTER(self, env);
    Object *string = jni_object(reference);
    jsize length = string_length(string);
    jchar *units = malloc(((size_t)length + 1) * sizeof *units);
    if (units == NULL) {
        throw_out_of_memory(self, "no native memory for a copy of a string");
        return NULL;
    }
    copy_units(string, 0, length, units);
    units[length] = 0;
    jni_report_copy(is_copy, true);
    return units;
}

static const char *get_string_utf_chars(JNIEnv *env, jstring string, jboolean *is_copy) {
    JNI_ENTER(self, env);
    jni_report_copy(is_copy, true);
    return string_to_utf8(jni_object(string));
}

static void release_string_chars(JNIEnv *env, jstring string, const jchar *units) { free((void *)units); }
static void release_string_utf_chars(JNIEnv *env, jstring string, const char *utf8) { free((void *)utf8); }

static bool check_region(Thread *self, const Object *string, jsize start, jsize count) {
    if (start >= 0 && count >= 0 && start <= string_length(string) - count)
        return true;
    throw_new(self, "java/lang/StringIndexOutOfBoundsException", NULL);
    return false;
}

static void get_string_region(JNIEnv *env, jstring string, jsize start, jsize count, jchar *units) {
    JNI_ENTER(self, env);
    if (check_region(self, jni_object(string), start, count))
        copy_units(jni_object(string), start, count, units);
}

static void get_string_utf_region(JNIEnv *env, jstring string, jsize start, jsize count, char *utf8) {
    JNI_ENTER(self, env);
    if (check_region(self, jni_object(string), start, count) && utf8 != NULL)
        utf8[encode(jni_object(string), start, count, utf8)] = '\0';
}

void jni_install_strings(JniFunctions *table) {
    table->NewString = new_string;
    table->NewStringUTF = new_string_utf;
    table->GetStringLength = get_string_length;
    table->GetStringUTFLength = get_string_utf_length;
    jni_functions.slots[JNI_SLOT_GET_STRING_UTF_LENGTH_AS_LONG] = get_string_utf_length_as_long;
    table->GetStringChars = table->GetStringCritical = get_string_chars;
    table->ReleaseStringChars = table->ReleaseStringCritical = release_string_chars;
    table->GetStringUTFChars = get_string_utf_chars;
    table->ReleaseStringUTFChars = release_string_utf_chars;
    table->GetStringRegion = get_string_region;
    table->GetStringUTFRegion = get_string_utf_region;
}
