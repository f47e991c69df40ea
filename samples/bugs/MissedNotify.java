/** The flag is tested outside the lock, so the notification can come before the wait. */
public class MissedNotify {
    static final Object lock = new Object();
    static volatile boolean ready;

    static void announce() {
        synchronized (lock) {
            ready = true;
            lock.notifyAll();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        new Thread(MissedNotify::announce, "announcer").start();
        while (!ready) {
            synchronized (lock) {
                lock.wait();
            }
        }
        System.out.println("ready");
    }
}
