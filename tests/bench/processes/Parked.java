import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Parks a million virtual threads and leaves them so. */
public class Parked {
    public static void main(String[] args) throws Exception {
        Thread[] threads = new Thread[1_000_000];
        CountDownLatch started = new CountDownLatch(threads.length);
        Runnable sleeper = () -> {
            started.countDown();
            while (true) LockSupport.park();
        };
        for (int i = 0; i < threads.length; i++) threads[i] = Thread.startVirtualThread(sleeper);
        started.await();
        int parked = 0;
        for (Thread thread : threads) {
            while (thread.getState() != Thread.State.WAITING) Thread.yield();
            parked++;
        }
        System.out.println(parked);
    }
}
