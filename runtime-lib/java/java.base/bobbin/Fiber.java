package bobbin;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/**
 * A thread that needs a platform thread, its carrier, only while it runs. When it sleeps, parks, or waits for a lock or
 * a queue, its frames move to the heap and the carrier runs another fiber. Like a daemon, it does not keep the program
 * alive. The property {@code bobbin.fiber.parallelism} sets the number of carriers.
 *
 * @param <T> the type of its result
 */
public final class Fiber<T> {
    /**
     * Figures for all fibers and virtual threads. A switch is a fiber's mounting a carrier. A steal is a switch to
     * another carrier than the fiber's last.
     */
    public record Counts(long live, long runnable, long parked, long switches, long steals) {}

    private final FiberThread thread;
    private Callable<? extends T> task;
    private T result;
    private Throwable failure;

    private Fiber(String name, Callable<? extends T> task) {
        this.task = Objects.requireNonNull(task, "task");
        thread = new FiberThread(name, this);
    }

    /** Starts a fiber. What the task returns or throws is kept for {@link #join}. */
    public static <T> Fiber<T> start(String name, Callable<? extends T> task) {
        Fiber<T> fiber = new Fiber<>(name, task);
        fiber.thread.launch();
        return fiber;
    }

    public static <T> Fiber<T> start(Callable<? extends T> task) {
        return start("", task);
    }

    /** Starts a fiber with no result. What the task throws also goes to the handler of uncaught exceptions. */
    public static Fiber<Void> start(String name, Runnable task) {
        Objects.requireNonNull(task, "task");
        return start(name, () -> {
            try {
                task.run();
                return null;
            } catch (Throwable thrown) {
                Thread self = Thread.currentThread();
                self.getUncaughtExceptionHandler().uncaughtException(self, thrown);
                throw thrown;
            }
        });
    }

    public static Fiber<Void> start(Runnable task) {
        return start("", task);
    }

    /** The fiber that calls this, or null outside one. */
    public static Fiber<?> current() {
        return Thread.currentThread() instanceof FiberThread self ? self.fiber : null;
    }

    /** The same as {@link Thread#sleep(long)}. */
    public static void sleep(long millis) throws InterruptedException {
        Thread.sleep(millis);
    }

    /** Lets other fibers run. The same as {@link Thread#yield}. */
    public static void yield() {
        Thread.yield();
    }

    /** Waits for the permit and takes it, or returns when interrupted. The same as {@link LockSupport#park()}. */
    public static void park() {
        LockSupport.park();
    }

    /** Stops every thread for a moment, so that the figures agree. */
    public static Counts counts() {
        long[] counts = readCounts();
        return new Counts(counts[0], counts[1], counts[2], counts[3], counts[4]);
    }

    /** Gives the fiber its permit. One that comes before or during a park is not lost. */
    public void unpark() {
        thread.unpark();
    }

    public void interrupt() {
        thread.interrupt();
    }

    /**
     * Waits for the fiber's end and returns its result.
     *
     * @throws ExecutionException with what the task threw as its cause
     */
    public T join() throws InterruptedException, ExecutionException {
        thread.joinNanos(FiberThread.NEVER);
        if (failure != null) throw new ExecutionException(failure);
        return result;
    }

    public T join(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!thread.joinNanos(unit.toNanos(timeout))) throw new TimeoutException();
        return join();
    }

    public boolean isDone() {
        return thread.hasEnded();
    }

    /** What {@link Thread#currentThread} returns in this fiber. It has the name, the state and the stack trace. */
    public Thread thread() {
        return thread;
    }

    @Override
    public String toString() {
        return thread.toString();
    }

    void runTask() {
        try {
            result = task.call();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        task = null;
    }

    private static native long[] readCounts();
}
