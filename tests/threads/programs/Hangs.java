import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Runs the method that its argument names. A line on which a thread hangs ends with the method's name and the thread's. */
public class Hangs {
    interface Job {
        void run() throws Exception;
    }

    static final Object left = new Object(), right = new Object();
    static final CountDownLatch halfway = new CountDownLatch(2);

    static Thread thread(String name, Job job) {
        return new Thread(() -> {
            try {
                job.run();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }, name);
    }

    static Thread start(String name, Job job) {
        Thread thread = thread(name, job);
        thread.start();
        return thread;
    }

    static Thread startAndLetWait(String name, Job job) {
        Thread thread = start(name, job);
        while (thread.getState() != Thread.State.WAITING)
            Thread.yield();
        return thread;
    }

    static void meet() {
        halfway.countDown();
        while (halfway.getCount() > 0)
            Thread.yield();
    }

    static void monitors() {
        start("other", () -> {
            synchronized (right) {
                meet();
                synchronized (left) {} // monitors other
            }
        });
        synchronized (left) {
            meet();
            synchronized (right) {} // monitors main
        }
    }

    static void locks() {
        Lock plain = new ReentrantLock();
        ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
        start("other", () -> {
            shared.writeLock().lock();
            meet();
            plain.lock(); // locks other
        });
        plain.lock();
        meet();
        shared.readLock().lock(); // locks main
    }

    static void joins() throws InterruptedException {
        Thread main = Thread.currentThread();
        start("other", () -> {
            main.join(); // joins other
        }).join(); // joins main
    }

    static void notified() throws InterruptedException {
        Thread other = startAndLetWait("other", () -> {
            synchronized (left) {
                left.wait(); // notified other
            }
        });
        synchronized (left) {
            left.notify();
            other.join(); // notified main
        }
    }

    static void signalled() throws InterruptedException {
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Thread other = startAndLetWait("other", () -> {
            lock.lock();
            condition.await(); // signalled other
        });
        lock.lock();
        condition.signal();
        other.join(); // signalled main
    }

    static class Hen {
        static {
            meet();
            new Egg(); // initializers main
        }
    }

    static class Egg {
        static {
            meet();
            new Hen(); // initializers other
        }
    }

    static void initializers() {
        start("other", () -> new Egg());
        new Hen();
    }

    static void hook() {
        Runtime.getRuntime().addShutdownHook(thread("other", () -> {
            System.exit(2); // hook other
        }));
        System.exit(1); // hook main
    }

    /** Threads wait long enough for three looks, for each other too, but none of them waits in a cycle for good. */
    static void idle() throws InterruptedException {
        Thread main = Thread.currentThread();
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        startAndLetWait("unsignalled", () -> {
            lock.lock();
            condition.await();
        });
        lock.lock();
        start("queued", () -> lock.lock());
        start("parked", () -> LockSupport.park());
        start("kept alive", () -> Thread.currentThread().join());
        start("timed", () -> main.join()).join(3500);
        System.out.println("ready");
        Runtime.getRuntime().halt(0);
    }

    /** Holds the lock of a condition that it has not signalled, so an interrupt or a signal is what is missing. */
    static void unsignalled() throws InterruptedException {
        Lock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Thread other = startAndLetWait("other", () -> {
            lock.lock();
            condition.await();
        });
        start("clock", () -> {
            Thread.sleep(3500);
            Runtime.getRuntime().halt(0);
        });
        lock.lock();
        other.join();
    }

    /** Outlives a deadlock by long enough for it to be reported twice. */
    static void outlive() {
        start("clock", () -> {
            halfway.await();
            Thread.sleep(4500);
            System.exit(7);
        });
        monitors();
    }

    public static void main(String[] args) throws Exception {
        Hangs.class.getDeclaredMethod(args[0]).invoke(null);
    }
}
