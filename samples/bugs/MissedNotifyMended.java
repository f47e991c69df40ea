/** The flag is tested under the lock, which wait gives up only once it is waiting. */
public class MissedNotifyMended {
    static final Object lock = new Object();
    static volatile boolean ready;

    static void announce() {
        synchronized (lock) {
            ready = true;
            lock.notifyAll();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        new Thread(MissedNotifyMended::announce, "announcer").start();
        synchronized (lock) {
            while (!ready) {
                lock.wait();
            }
        }
        System.out.println("ready");
    }
}
