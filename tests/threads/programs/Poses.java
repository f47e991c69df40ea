import java.util.concurrent.locks.ReentrantLock;

/** A thread in each state, for a dump. It prints "ready", and ends when its input does. */
public class Poses {
    static final Object held = new Object(), awaited = new Object(), released = new Object();
    static final ReentrantLock lock = new ReentrantLock();

    static Thread pose(String name, Thread.State state, Hangs.Job job) {
        Thread thread = Hangs.thread("pose " + name, job);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state)
            Thread.yield();
        return thread;
    }

    static synchronized void sleepWithLocks() throws InterruptedException {
        lock.lock();
        synchronized (held) {
            Thread.sleep(1_000_000);
        }
    }

    static void waitOn(Object object, long millis) throws InterruptedException {
        synchronized (object) {
            object.wait(millis);
        }
    }

    public static void main(String[] args) throws Exception {
        pose("sleeping", Thread.State.TIMED_WAITING, Poses::sleepWithLocks);
        pose("blocked", Thread.State.BLOCKED, () -> waitOn(held, 0));
        pose("parked", Thread.State.WAITING, lock::lock);
        pose("waiting", Thread.State.WAITING, () -> waitOn(awaited, 0));
        pose("timed", Thread.State.TIMED_WAITING, () -> waitOn(awaited, 1_000_000));
        pose("notified", Thread.State.WAITING, () -> waitOn(released, 0));
        synchronized (released) {
            released.notify();
            System.out.println("ready");
            System.in.read();
        }
    }
}
