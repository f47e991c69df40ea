/** An interrupted waiter takes its monitor back before it throws, so it stays blocked while another thread holds it. */
public class InterruptWaiter {
    static final Object lock = new Object();

    public static void main(String[] args) throws InterruptedException {
        Thread waiter = new Thread(InterruptWaiter::waitForever, "waiter");
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();
        synchronized (lock) {
            waiter.interrupt();
            while (waiter.getState() != Thread.State.BLOCKED) Thread.yield();
            System.out.println("main: the waiter is interrupted, but BLOCKED while I hold the monitor");
        }
        waiter.join();
    }

    static void waitForever() {
        synchronized (lock) {
            try {
                while (true) lock.wait();
            } catch (InterruptedException e) {
                System.out.println("waiter: interrupted; holds the monitor: " + Thread.holdsLock(lock));
            }
        }
    }
}
