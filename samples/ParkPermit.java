import java.util.concurrent.locks.LockSupport;

/** Each thread has one permit. unpark grants it, park takes it or waits for it, and sleep leaves it alone. */
public class ParkPermit {
    static volatile boolean ready;

    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();

        LockSupport.unpark(main);
        Thread.sleep(1);
        LockSupport.park();
        System.out.println("an unpark that came first was kept, even across a sleep");

        main.interrupt();
        LockSupport.park();
        System.out.println("an interrupt ends a park and leaves the flag " + Thread.interrupted());

        Thread parker = new Thread(() -> {
            while (!ready) LockSupport.park(); // park may also return for no reason.
            System.out.println("another thread's unpark woke the parker");
        }, "parker");
        parker.start();
        while (parker.getState() != Thread.State.WAITING) Thread.yield();
        ready = true;
        LockSupport.unpark(parker);
    }
}
