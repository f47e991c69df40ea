// bobbin: only
// bobbin-flags: --on-deadlock=halt
// stderr: fiber #\d+ "first" waits for the monitor of .*, held by fiber #\d+ "second"\n\tat FiberDeadlock
// stderr: fiber #\d+ "second" waits for the lock .*, held by "main"
// stderr: "main" waits in join for the end of fiber #\d+ "first"
import bobbin.Fiber;
import java.util.concurrent.locks.ReentrantLock;

/** A hang report follows a cycle through unmounted fibers. */
public class FiberDeadlock {
    public static void main(String[] args) throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        Fiber.start("second", () -> { synchronized (monitor) { lock.lock(); } });
        while (!lock.hasQueuedThreads()) Thread.yield();
        Fiber.start("first", () -> { synchronized (monitor) { System.out.println("entered"); } }).join();
    }
}
