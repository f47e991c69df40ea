/** notifyAll wakes the threads of both kinds. */
public class NotifyOneMended {
    static final Object lock = new Object();
    static boolean full;

    /** A producer fills the one slot, and a consumer empties it. */
    static void change(boolean to) {
        synchronized (lock) {
            try {
                while (full == to) {
                    lock.wait();
                }
                full = to;
                lock.notifyAll();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            new Thread(() -> change(true), "producer " + i).start();
            new Thread(() -> change(false), "consumer " + i).start();
        }
    }
}
