package jdk.internal.jimage;

import java.nio.ByteBuffer;

/** Bobbin maps the module image itself, so this class, unlike the JDK's, loads neither libjimage nor its libstdc++. */
class NativeImageBuffer {
    static native ByteBuffer getNativeMap(String imagePath);
}
