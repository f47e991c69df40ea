/** Hangs: main joins a waiter while holding the monitor that the waiter needs in order to throw. Bobbin says so. */
public class InterruptThenJoin {
    static final Object lock = new Object();

    public static void main(String[] args) throws InterruptedException {
        Thread waiter = new Thread(() -> {
            synchronized (lock) {
                try {
                    while (true) lock.wait();
                } catch (InterruptedException e) {
                    System.out.println("never printed");
                }
            }
        }, "waiter");
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();
        synchronized (lock) {
            waiter.interrupt();
            waiter.join();
        }
    }
}
