package bobbin;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;
import jdk.internal.vm.annotation.Hidden;

/**
 * A fiber as the class library sees it: a Thread with no pthread. So its interrupt flag, its thread locals and the locks
 * that it owns work unchanged. The VM sends its calls of sleep, yield, park and unpark here.
 *
 * <p>Every wait is a loop around {@link #suspend}, and every waker changes a condition and then calls {@link #wake}.
 * The two meet in the mailbox, which keeps a wake-up that comes while the fiber is still on its way off the carrier:
 *
 * <pre>
 *     AWAKE --(the carrier, once the frames are saved)--> ASLEEP
 *     AWAKE, ASLEEP --(wake; from ASLEEP it also queues the fiber)--> POSTED
 *     POSTED --(the carrier, before it mounts the fiber)--> AWAKE
 * </pre>
 */
final class FiberThread extends Thread {
    static final long NEVER = Long.MAX_VALUE;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long MAILBOX = UNSAFE.objectFieldOffset(FiberThread.class, "mailbox");
    private static final long PERMIT = UNSAFE.objectFieldOffset(FiberThread.class, "permit");
    private static final int AWAKE = 0, POSTED = 1, ASLEEP = 2;

    // Reasons to unmount, as ThreadStateBit in threads/thread.h. The VM gives those that concern a monitor.
    private static final int YIELDS = 0x4, PARKS = 0x290, PARKS_FOR_A_TIME = 0x2a0, FOR_A_MONITOR = 0x500;

    final Fiber<?> fiber;
    private final Scheduler.Turn turn = new Scheduler.Turn(this);
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int mailbox;
    private volatile int permit;
    private volatile Thread carrier; // While it is mounted.
    private volatile boolean pinned; // It waits on its carrier.

    // Only the fiber and its carrier of the moment write these.
    private int reason;
    private long deadline; // By System.nanoTime.
    private Future<?> alarm;
    private boolean done;
    private Object frames; // The VM's.

    FiberThread(String name, Fiber<?> fiber) {
        super(name);
        this.fiber = fiber;
        setDaemon(true);
    }

    void launch() {
        Scheduler.start();
        register();
        enqueue();
    }

    // The carrier's side.

    /** Runs the fiber until it ends or unmounts. Returns true if it wants another turn. */
    boolean runOn(Thread self) {
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
        mailbox = AWAKE;
        carrier = self;
        setCurrent(this);
        try {
            mount();
        } finally {
            setCurrent(self);
            carrier = null;
        }
        if (done) {
            ended.countDown();
            return false;
        }
        if (reason == YIELDS) return true;
        if ((reason & FOR_A_MONITOR) != 0) Scheduler.startUnblocker();
        if (deadline != NEVER) alarm = Scheduler.wakeAt(this, deadline);
        return !UNSAFE.compareAndSetInt(this, MAILBOX, AWAKE, ASLEEP); // After this, another carrier may have it.
    }

    // The fiber's side.

    /** The VM calls this on top of the first {@link #mount}. */
    @Hidden
    private static void runBody(FiberThread self) {
        self.fiber.runTask();
        synchronized (self) { // For Thread.join.
            self.terminate();
            self.notifyAll();
        }
        self.done = true;
    }

    /** Returns after a wake-up or at the deadline, or early for no reason. */
    @Hidden
    private void suspend(long until) {
        reason = until == NEVER ? PARKS : PARKS_FOR_A_TIME;
        deadline = until;
        if (!tryUnmount()) blockCarrier();
    }

    @Hidden
    private boolean tryUnmount() {
        try {
            return unmount() == 0;
        } catch (OutOfMemoryError noRoomForFrames) {
            return false;
        }
    }

    /** The pool makes up for the blocked carrier with a spare one. */
    private void blockCarrier() {
        setCurrent(carrier);
        pinned = true; // Before the mailbox is read. A waker does the two in the opposite order.
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean isReleasable() {
                    return mailbox == POSTED || hasPassed(deadline);
                }

                @Override
                public boolean block() {
                    UNSAFE.park(false, deadline == NEVER ? 0 : Math.max(1, deadline - System.nanoTime()));
                    return true;
                }
            });
        } catch (InterruptedException poolIsStopping) {
            throw new IllegalStateException(poolIsStopping);
        } finally {
            pinned = false;
            mailbox = AWAKE;
            setCurrent(this);
        }
    }

    private static boolean hasPassed(long deadline) {
        return deadline != NEVER && System.nanoTime() >= deadline;
    }

    /** In place of Unsafe.park. */
    private void parkUntil(long until) {
        while (UNSAFE.getAndSetInt(this, PERMIT, 0) == 0 && !isInterrupted() && !hasPassed(until)) suspend(until);
    }

    /** In place of Thread.sleep. It leaves the permit alone. */
    private void sleepUntil(long until) throws InterruptedException {
        if (hasPassed(until)) yieldCarrier();
        while (!Thread.interrupted()) {
            if (hasPassed(until)) return;
            suspend(until);
        }
        throw new InterruptedException("sleep interrupted");
    }

    /** In place of Thread.yield. */
    private void yieldCarrier() {
        reason = YIELDS;
        if (tryUnmount()) return;
        setCurrent(carrier);
        Thread.yield();
        setCurrent(this);
    }

    // Any thread's side.

    void wake() {
        if (UNSAFE.getAndSetInt(this, MAILBOX, POSTED) == ASLEEP) enqueue();
        else if (pinned) UNSAFE.unpark(carrier);
    }

    /** A fiber does this in the name of its carrier, so that it uses the carrier's own queue and cannot unmount. */
    private void enqueue() {
        if (Thread.currentThread() instanceof FiberThread self) {
            setCurrent(self.carrier);
            try {
                turn.queueHere();
            } finally {
                setCurrent(self);
            }
        } else {
            Scheduler.POOL.execute(turn);
            Scheduler.POOL.watch();
        }
    }

    /** Also in place of Unsafe.unpark. */
    void unpark() {
        if (UNSAFE.getAndSetInt(this, PERMIT, 1) == 0) wake();
    }

    @Override
    public void interrupt() {
        super.interrupt();
        wake();
        rouse(carrier); // It may be pinned in Object.wait.
    }

    /** Hang reports know a join by this name, which virtual threads use too. */
    boolean joinNanos(long nanos) throws InterruptedException {
        if (hasEnded()) return true;
        if (nanos != NEVER) return ended.await(nanos, TimeUnit.NANOSECONDS);
        ended.await();
        return true;
    }

    boolean hasEnded() {
        return ended.getCount() == 0;
    }

    @Override
    public State getState() {
        Thread mountedOn = carrier;
        if (!isAlive()) return State.TERMINATED;
        if (mailbox == ASLEEP) return VM.toThreadState(reason);
        State state = mountedOn != null ? mountedOn.getState() : State.RUNNABLE;
        return carrier == mountedOn ? state : State.RUNNABLE;
    }

    @Override
    public void start() {
        throw new IllegalThreadStateException("a fiber is started already");
    }

    @Override
    public String toString() {
        return "Fiber[#" + getId() + (getName().isEmpty() ? "" : "," + getName()) + "]";
    }

    private native void register();

    private native void terminate();

    /** Returns when the fiber ends or unmounts. */
    private native void mount();

    /** Returns zero after the next mount, or something else at once if the fiber is pinned. */
    private static native int unmount();

    private static native void setCurrent(Thread thread);

    /** Makes the carrier, if any, look again at what it waits for. */
    private static native void rouse(Thread carrier);

    /** Blocks until some fiber may try again to take a monitor. */
    static native FiberThread takeUnblocked();
}
