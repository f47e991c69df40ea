// The beans name the locks that deadlocked threads hold and await, and count threads, classes and collections.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class ManagementBeans {
    static class Vault {}

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void meet(CountDownLatch both) {
        both.countDown();
        while (both.getCount() > 0) Thread.yield();
    }

    static void deadlock(ThreadMXBean bean) {
        System.out.println("deadlocked at first: " + Arrays.toString(bean.findDeadlockedThreads()));
        Vault vault = new Vault();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch both = new CountDownLatch(2);
        daemon("keeper", () -> {
            synchronized (vault) {
                meet(both);
                lock.lock();
            }
        });
        daemon("locker", () -> {
            lock.lock();
            meet(both);
            synchronized (vault) {}
        });
        long[] ids;
        while ((ids = bean.findDeadlockedThreads()) == null) Thread.yield();
        Arrays.sort(ids);
        System.out.println("on monitors alone: " + Arrays.toString(bean.findMonitorDeadlockedThreads()));
        for (ThreadInfo info : bean.getThreadInfo(ids, true, true)) {
            System.out.println(info.getThreadName() + " awaits " + info.getLockInfo().getClassName() + " from "
                    + info.getLockOwnerName());
            for (MonitorInfo held : info.getLockedMonitors())
                System.out.println("  locked " + held.getClassName() + " in " + held.getLockedStackFrame().getClassName());
            for (LockInfo held : info.getLockedSynchronizers()) System.out.println("  owns " + held.getClassName());
        }
        System.out.println("limited depth: " + bean.getThreadInfo(ids[0], 1).getStackTrace().length);
        System.out.println("has used the processor: " + (bean.getThreadCpuTime(ids[0]) > 0));
    }

    static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans())
            count += collector.getCollectionCount();
        return count;
    }

    public static void main(String[] args) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        int live = threads.getThreadCount(), daemons = threads.getDaemonThreadCount();
        deadlock(threads);
        System.out.println("new threads: " + (threads.getThreadCount() - live) + ", daemons: "
                + (threads.getDaemonThreadCount() - daemons));

        long before = collections();
        System.gc();
        System.out.println("a collection is counted: " + (collections() > before));
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println("heap in use: " + (0 < heap.getUsed() && heap.getCommitted() <= heap.getMax()));
        System.out.println("classes: " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 300));
        System.out.println("own process: " + (ManagementFactory.getRuntimeMXBean().getPid() == ProcessHandle.current().pid()));
        System.out.println("processors: " + (ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors()
                == Runtime.getRuntime().availableProcessors()));
    }
}
