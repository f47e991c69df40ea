/* runtime-lib/boot.h: brings the class library up, from nothing to a system class loader. */
#pragma once

#include "runtime-lib/string_list.h"

#define BOBBIN_VERSION "0.1.0"

/* What the launcher tells the library. It is constant once boot_start is called. */
typedef struct {
    StringList properties;      /* "key=value" or "key". The last of a key wins. */
    StringList vm_arguments;    /* The options, as RuntimeMXBean and the source launcher read them. */
    StringList boot_class_path; /* Folders and jars, from -Xbootclasspath/a. */
    StringList patches;         /* "module=path:path", from --patch-module. */
    size_t processor_count;     /* Zero to ask the system. */
    bool bare_null_messages;    /* A NullPointerException does not say what was null. */
} BootOptions;

extern BootOptions boot_options;

/* Makes the calling thread Java's main thread, and returns it in guest mode. Call jdk_locate first. */
Thread *boot_start(void);

/* For a mistake that stops the VM from starting: prints the message and exits with status 1. */
__attribute__((format(printf, 1, 2), noreturn)) void boot_fail(const char *format, ...);

/* "java.lang.Error: message", for people to read. Runs no Java code. The caller frees it. */
char *boot_describe_exception(const Object *exception);

int32_t runtime_processor_count(void); /* What Runtime.availableProcessors() answers. */
