/* The C half of the JNI tests. It prints through Java, so that both halves share one buffer. */
#pragma once

#include <jni.h>

extern JavaVM *java_vm;
extern jclass exercise; /* A global reference. */

__attribute__((format(printf, 2, 3))) void say(JNIEnv *env, const char *format, ...);
void show(JNIEnv *env, jobject value);
void show_thrown(JNIEnv *env);       /* Prints and clears the pending exception. */
void show_thrown_class(JNIEnv *env); /* The same, where the message differs between JDKs. */
void collect(JNIEnv *env);
