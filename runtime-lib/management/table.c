/* libmanagement refuses to load without a table of the VM's management functions. Bobbin binds the natives that it
 * supports directly, so a call that does come through the table is for a service that Bobbin lacks. */
#include "native/env.h"
#include "vm/exceptions.h"

enum { TABLE_SIZE = 64, VERSION_INDEX = 2, MANAGEMENT_VERSION = 0x20030000 };

static jint table_version(JNIEnv *env) { return MANAGEMENT_VERSION; }

static jlong table_unsupported(JNIEnv *env) {
    JNI_ENTER(self, env);
    throw_new(self, "java/lang/UnsupportedOperationException", "Bobbin does not provide this management service");
    return 0;
}

JNIEXPORT void *JVM_GetManagement(jint version) {
    static void *const table[TABLE_SIZE] = {[VERSION_INDEX] = table_version,
                                            [VERSION_INDEX + 1 ... TABLE_SIZE - 1] = table_unsupported};
    return (void *)table;
}
