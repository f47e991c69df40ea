/* runtime-lib/jdk.h: the installed JDK whose class library this run uses, and all that differs between releases.
 * Only jdk.c compares release numbers; other files ask for a trait. A native method that comes, goes or changes its
 * descriptor needs no trait, since natives.h binds only those that the library declares. */
#pragma once

#include "vm/classes/known.h"

typedef struct {
    const char *home;
    const char *version; /* Such as "17.0.21". */
    int release;         /* Its first number. */

    uint16_t class_version; /* The newest that it runs. */
    int jni_version;
    const char *management_version;
    const char *source_launcher;            /* module/class */
    KnownMethod *direct_buffer_constructor; /* From an address and a capacity. Pass both as longs. */

    bool stops_threads;        /* Thread.stop works, even before the start. */
    bool groups_list_threads;  /* A ThreadGroup has an array of its threads. */
    bool has_virtual_threads;  /* A Thread then keeps its status, priority and the like in its `holder`. */
    bool unmounts_in_monitors; /* A virtual thread takes its monitors along. */

    bool reflects_by_handles;    /* Else it generates a class for a method that is called often. */
    bool mirrors_have_modifiers; /* As fields of java.lang.Class, which the VM fills in. */
    bool has_class_frame_info;   /* StackWalker then counts its buffers otherwise, and skips hidden frames by a flag. */
    bool checks_native_access;   /* ClassLoader.findNative wants to know the method. */

    bool numbers_lambdas; /* Main$$Lambda$1 */
    bool has_type_switch; /* With the final rules of SwitchBootstraps. */
    bool relaxes_main;    /* It need not be public or static, nor take arguments (JLS 12.1.4). */
    bool previews_main;   /* Likewise with --enable-preview, by rules that no later release kept. */

    /* How HotSpot words its errors. */
    bool terse_errors;        /* A missing field has no type, and a wrong number of arguments no counts. */
    bool names_bad_receivers; /* Method.invoke names both classes. */
} Jdk;

extern Jdk jdk;

/* Takes JAVA_HOME, else the home of the `java` on PATH. Exits with a message unless that is JDK 17, 21 or 25. */
void jdk_locate(void);

void *jdk_libjava(void); /* Its dlopen handle, loaded at the first call. */
