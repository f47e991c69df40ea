// One cycle through a monitor, a ReentrantLock, a class's initialiser and a join is reported, and halts the program.
// bobbin: only
// bobbin-flags: --on-deadlock=halt
// stderr: "main" waits in join for the end of "latecomer"
// stderr: "latecomer" waits for the lock .*ReentrantLock.*, held by "locker"
// stderr: "locker" waits for the monitor of .*, held by "user"
// stderr: "user" waits for the initialization of class HangAcrossKinds.Slow, begun by "main"
// stderr: HangAcrossKinds.java:\d+
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class HangAcrossKinds {
    static final ReentrantLock lock = new ReentrantLock();
    static final Object monitor = new Object();

    static class Slow {
        static {
            closeTheCycle();
        }

        static void use() {}
    }

    static void closeTheCycle() {
        CountDownLatch monitorHeld = new CountDownLatch(1), lockHeld = new CountDownLatch(1);
        try {
            new Thread(() -> {
                synchronized (monitor) {
                    monitorHeld.countDown();
                    Slow.use();
                }
            }, "user").start();
            monitorHeld.await();
            new Thread(() -> {
                lock.lock();
                lockHeld.countDown();
                synchronized (monitor) {}
            }, "locker").start();
            lockHeld.await();
            Thread last = new Thread(lock::lock, "latecomer");
            last.start();
            System.out.println("joining");
            last.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        Slow.use();
    }
}
