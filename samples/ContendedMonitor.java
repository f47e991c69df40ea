/** One lock, used by one thread, then by two in turn, then by two at once. Its identity hash survives each change. */
public class ContendedMonitor {
    static final Object lock = new Object();

    static void visit() {
        synchronized (lock) {
            System.out.println(Thread.currentThread().getName() + " has the lock");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        visit();
        int hash = lock.hashCode();

        Thread second = new Thread(ContendedMonitor::visit, "second");
        second.start();
        second.join();

        Thread rival = new Thread(ContendedMonitor::visit, "rival");
        synchronized (lock) {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
            visit();
        }
        rival.join();
        System.out.println("same hash: " + (hash == lock.hashCode()));
    }
}
