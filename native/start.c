#include "native/start.h"

#include "native/functions/families.h"

JniHooks jni_hooks;
JniTable jni_functions;

void jni_start(JniHooks hooks) {
    jni_hooks = hooks;
    jni_install_arrays(&jni_functions.named);
    jni_install_classes(&jni_functions.named);
    jni_install_exceptions(&jni_functions.named);
    jni_install_fields(&jni_functions.named);
    jni_install_methods(&jni_functions.named);
    jni_install_references(&jni_functions.named);
    jni_install_strings(&jni_functions.named);
    jni_install_threads(&jni_functions.named);
}

bool jni_supports_version(jint version) {
    static const jint versions[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                                    JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10,  19 << 16,
                                    20 << 16,        21 << 16,        24 << 16};
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++)
        if (version == versions[i])
            return version <= jni_hooks.version;
    return false;
}
