package bobbin;

import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;

/**
 * A call that can stop in the middle, at any depth, and go on later on any thread. It runs as whichever thread calls
 * {@link #run}. Continuations may nest, and may run inside a fiber.
 */
public final class Continuation {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long STATE = UNSAFE.objectFieldOffset(Continuation.class, "state");
    private static final int READY = 0, RUNNING = 1, DONE = 2;
    private static final int PINNED_BY_MONITOR = 4; // See Pinning in vm/fibers/continuation.h.

    private Runnable body; // Null once it has ended.
    private volatile int state;
    private Object frames; // The VM's.

    public Continuation(Runnable body) {
        this.body = Objects.requireNonNull(body, "body");
    }

    /**
     * Runs the body, from its start or its last yield, to its next yield or its end. What the body throws comes out here.
     *
     * @throws IllegalStateException if it is running or done
     */
    public void run() {
        int found = UNSAFE.compareAndExchangeInt(this, STATE, READY, RUNNING);
        if (found != READY) {
            throw new IllegalStateException("the continuation is " + (found == DONE ? "done" : "already running"));
        }
        try {
            enter();
        } finally {
            state = body == null ? DONE : READY;
        }
    }

    /**
     * Makes the innermost {@link #run} return.
     *
     * @throws IllegalStateException if there is none, or if the body holds a monitor or has called through native code
     */
    public static void yield() {
        int pinning = suspend();
        if (pinning != 0) {
            throw new IllegalStateException(pinning == PINNED_BY_MONITOR
                    ? "cannot yield while the continuation holds a monitor"
                    : "cannot yield across native code or a class initializer");
        }
    }

    /** Whether the body has returned or thrown. */
    public boolean isDone() {
        return state == DONE;
    }

    /** The VM calls this on top of the first {@link #enter}. */
    @Hidden
    private static void runBody(Continuation continuation) {
        try {
            continuation.body.run();
        } finally {
            continuation.body = null;
        }
    }

    @Hidden
    private native void enter();

    private static native int suspend();
}
