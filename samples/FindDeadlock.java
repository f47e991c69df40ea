import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Phaser;

/** Two threads take two monitors in opposite orders, and ThreadMXBean finds the cycle. */
public class FindDeadlock {
    static final Phaser bothHoldOne = new Phaser(2);

    static Thread lockBoth(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                bothHoldOne.arriveAndAwaitAdvance();
                synchronized (second) {
                    System.out.println("never printed");
                }
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) {
        Object fork = new Object(), knife = new Object();
        Thread[] diners = {lockBoth("left", fork, knife), lockBoth("right", knife, fork)};

        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        while (bean.findDeadlockedThreads() == null) Thread.yield();
        for (Thread diner : diners)
            System.out.println(diner.getName() + " waits for " + bean.getThreadInfo(diner.getId()).getLockOwnerName());
    }
}
