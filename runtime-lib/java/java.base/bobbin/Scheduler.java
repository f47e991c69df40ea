package bobbin;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Decides where and when fibers run. Each carrier has a queue, which it serves in order of arrival. A fiber that is
 * started or woken by another joins the queue of that one's carrier, and an idle carrier steals from a busy one. A fiber
 * is never preempted.
 */
final class Scheduler {
    static final Pool POOL = new Pool();

    private Scheduler() {}

    private static int parallelism() {
        String text = System.getProperty("bobbin.fiber.parallelism");
        if (text == null) return Runtime.getRuntime().availableProcessors();
        if (text.matches("[1-9][0-9]{0,3}")) return Integer.parseInt(text);
        throw new IllegalArgumentException("bobbin.fiber.parallelism must be from 1 to 9999, not \"" + text + "\"");
    }

    /** Initializes this class. */
    static void start() {}

    /**
     * A ForkJoinPool may let a carrier go idle beside queued work, trusting a busy one to come back for it. But a fiber
     * may keep that one, pinned or on a socket, until the queued fibers have run. So the timer watches the queues.
     */
    static final class Pool extends ForkJoinPool {
        private static final int MILLIS_BETWEEN_LOOKS = 10;
        private final AtomicBoolean watched = new AtomicBoolean();

        Pool() {
            super(parallelism(), Carrier::new, null, true);
        }

        /** Call after queueing a fiber. */
        void watch() {
            if (getParallelism() > 1 && !watched.get() && watched.compareAndSet(false, true)) {
                Timer.INSTANCE.schedule(this::look, MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
            }
        }

        private void look() {
            watched.set(false); // Before the queues are read. Whoever adds to one does the two in the opposite order.
            if (getQueuedTaskCount() == 0 && !hasQueuedSubmissions()) return;
            if (getActiveThreadCount() < getParallelism()) {
                List<ForkJoinTask<?>> stranded = new ArrayList<>();
                drainTasksTo(stranded);
                for (ForkJoinTask<?> turn : stranded) execute(turn); // Adding to an empty queue wakes a carrier.
            }
            watch();
        }
    }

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
                    queueHere();
                    break;
                }
            }
            return false;
        }

        /** In the calling carrier's own queue. */
        void queueHere() {
            fork();
            POOL.watch();
        }

        /** A carrier looks elsewhere only when its own queue is empty, which busy fibers could put off for ever. */
        private static boolean admit(ForkJoinTask<?> other) {
            if (other != null) ((Turn) other).queueHere();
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
