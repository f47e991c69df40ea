import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** A latch, a semaphore and a condition are library code. Each wait in them comes to rest on the VM's park. */
public class Synchronizers {
    public static void main(String[] args) throws InterruptedException {
        Semaphore permits = new Semaphore(0);
        CountDownLatch done = new CountDownLatch(1);
        Thread worker = new Thread(() -> {
            permits.acquireUninterruptibly();
            done.countDown();
        }, "worker");
        worker.start();
        while (worker.getState() != Thread.State.WAITING) Thread.yield();
        System.out.println("the worker waits for a permit in " + worker.getStackTrace()[0].getMethodName());
        permits.release();
        done.await();
        System.out.println("the latch opened");

        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        try {
            System.out.println("signalled in time: " + lock.newCondition().await(10, TimeUnit.MILLISECONDS));
        } finally {
            lock.unlock();
        }
    }
}
