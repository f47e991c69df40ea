package bobbin;

import java.util.Objects;

/** Lets a program work the VM's thread machinery by hand, and look at it. */
public final class Threads {
    private Threads() {}

    /** The forms of an object's lock word, in the order of LockState in threads/lock_word.h. */
    public enum LockState {
        /** One thread locks it with no atomic instruction. It stays reserved while it is not held. */
        RESERVED,
        /** Any thread locks it with one compare-and-swap. */
        THIN,
        /** It has a monitor with queues, after contention or a wait. */
        INFLATED,
        NEVER_LOCKED
    }

    /**
     * Returns when the thread runs no more Java code. It keeps its locks. Suspensions are counted, so each needs a
     * resume of its own.
     *
     * @return false if the thread is not alive
     */
    public static boolean suspend(Thread thread) {
        return suspend0(Objects.requireNonNull(thread, "thread"));
    }

    /**
     * Undoes one suspension.
     *
     * @return false if the thread was not suspended
     */
    public static boolean resume(Thread thread) {
        return resume0(Objects.requireNonNull(thread, "thread"));
    }

    /** Suspends each of the program's threads but the caller. Signals are still delivered. */
    public static native void suspendOthers();

    /** Undoes one suspension of each of the program's threads but the caller. */
    public static native void resumeOthers();

    /**
     * Stops every thread, as a collection does, and lets them go on.
     *
     * @return the nanoseconds that the last one took to stop
     */
    public static native long safepoint();

    /** Reads the object's lock word without changing it. */
    public static LockState lockState(Object object) {
        return LockState.values()[lockState0(Objects.requireNonNull(object, "object"))];
    }

    private static native boolean suspend0(Thread thread);

    private static native boolean resume0(Thread thread);

    private static native int lockState0(Object object);
}
