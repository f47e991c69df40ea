/**
 * Java calls C, and a pthread that C starts becomes a Java thread for a while. From the top folder:
 *
 * <pre>
 * JDK=$(dirname $(dirname $(realpath $(command -v javac))))
 * cc -shared -fPIC -I$JDK/include -I$JDK/include/linux -o build/libnativethread.so samples/jni/native_thread.c -lm
 * javac -d build/samples samples/jni/NativeThread.java
 * build/bobbin -Djava.library.path=build -cp build/samples NativeThread
 * </pre>
 *
 * In gdb, break at call_through_libffi to see hypotenuse called, and at thread_attach_java to see the pthread arrive.
 */
public class NativeThread {
    static native double hypotenuse(double a, double b);

    /** Runs the task on a new pthread, and waits for it in native code, where it holds up no collection. */
    static native void runOnPthread(Runnable task);

    public static void main(String[] arguments) {
        System.loadLibrary("nativethread");
        System.out.println("hypotenuse(3, 4) = " + hypotenuse(3, 4));
        runOnPthread(() -> {
            System.gc();
            System.out.println("Hello from " + Thread.currentThread().getName());
        });
    }
}
