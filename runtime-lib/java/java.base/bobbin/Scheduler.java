package bobbin;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Decides where and when fibers run. Each carrier has a queue, which it serves in order of arrival. A fiber that is
 * started or woken by another joins the queue of that one's carrier, and an idle carrier steals from a busy one. A fiber
 * is never preempted.
 */
final class Scheduler {
    static final ForkJoinPool POOL = new ForkJoinPool(parallelism(), Carrier::new, null, true);

    private Scheduler() {}

    private static int parallelism() {
        String text = System.getProperty("bobbin.fiber.parallelism");
        if (text == null) return Runtime.getRuntime().availableProcessors();
        if (text.matches("[1-9][0-9]{0,3}")) return Integer.parseInt(text);
        throw new IllegalArgumentException("bobbin.fiber.parallelism must be from 1 to 9999, not \"" + text + "\"");
    }

    /** Initializes this class. */
    static void start() {}

    private static final class Carrier extends ForkJoinWorkerThread {
        int turns;

        Carrier(ForkJoinPool pool) {
            super(pool);
            setName("Fiber-carrier-" + getId());
        }
    }

    /** A fiber's place in a queue. It never completes, so that it can be queued again and again. */
    @SuppressWarnings("serial")
    static final class Turn extends ForkJoinTask<Void> {
        private static final int TURNS_BETWEEN_LOOKS = 61;
        private final FiberThread thread;

        Turn(FiberThread thread) {
            this.thread = thread;
        }

        @Override
        protected boolean exec() {
            Carrier self = (Carrier) Thread.currentThread();
            if (++self.turns % TURNS_BETWEEN_LOOKS == 0) admit(pollSubmission());
            while (thread.runOn(self)) {
                admit(pollSubmission());
                if (getQueuedTaskCount() > 0 || admit(pollTask())) {
                    fork();
                    break;
                }
            }
            return false;
        }

        /** A carrier looks elsewhere only when its own queue is empty, which busy fibers could put off for ever. */
        private static boolean admit(ForkJoinTask<?> other) {
            if (other != null) other.fork();
            return other != null;
        }

        @Override
        public Void getRawResult() {
            return null;
        }

        @Override
        protected void setRawResult(Void nothing) {}
    }

    // Two helper threads, each started when it is first needed.

    static Future<?> wakeAt(FiberThread thread, long deadline) {
        return Timer.INSTANCE.schedule(thread::wake, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private static final class Timer {
        static final ScheduledThreadPoolExecutor INSTANCE =
                new ScheduledThreadPoolExecutor(1, task -> daemon("Fiber-timer", task));

        static {
            INSTANCE.setRemoveOnCancelPolicy(true);
        }
    }

    static void startUnblocker() {
        Unblocker.start();
    }

    /** The thread that releases a monitor is deep in the VM and cannot run Java, so this one queues the heir. */
    private static final class Unblocker {
        static {
            daemon("Fiber-unblocker", Scheduler::unblockForEver).start();
        }

        static void start() {}
    }

    private static void unblockForEver() {
        while (true) FiberThread.takeUnblocked().wake();
    }

    private static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        return thread;
    }
}
