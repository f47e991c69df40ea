package java.lang;

/**
 * Takes the place of the JDK's class of this name. The sequence itself is the state machine in threads/shutdown.c,
 * where gdb can step through it.
 */
class Shutdown {
    private Shutdown() {}

    /** Registers one of the library's own hooks. One of them starts and joins those of the program. */
    static native void add(int slot, boolean duringShutdown, Runnable hook);

    /** Runs the hooks and ends the process. A second caller blocks for good. */
    static native void exit(int status);

    /** The VM calls this in place of {@link #exit} on a fiber, which would keep a carrier that the hooks may need. */
    private static void exitFromFiber(int status) {
        Thread runner;
        try {
            runner = new Thread(() -> exit(status), "exit");
            runner.setDaemon(false); // Or the end of main could come first, with another status.
            runner.start();
        } catch (OutOfMemoryError noRoomForThread) {
            exitPinned(status);
            return;
        }
        while (true) {
            try {
                runner.join();
            } catch (InterruptedException exitNeverReturns) {
                continue;
            }
        }
    }

    private static native void exitPinned(int status);

    /** Runtime.halt calls this first. The VM needs no warning. */
    static void beforeHalt() {}

    /** Ends the process at once. */
    static native void halt(int status);
}
