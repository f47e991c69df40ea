// notify hands out one ticket at a time, notifyAll wakes everyone, and a simultaneous interrupt is not lost.
// gc-stress: yes
import java.util.*;

public class WaitAndNotify {
    static final Object lock = new Object();
    static int tickets, served;

    static Thread.State await(Thread t, Thread.State wanted) {
        while (t.getState() != wanted) Thread.yield();
        return wanted;
    }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread t = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                System.out.println("unexpected " + e);
            }
        });
        t.start();
        return t;
    }

    public static void main(String[] args) throws Exception {
        List<Thread> waiters = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            waiters.add(start(() -> {
                synchronized (lock) {
                    while (tickets == 0) lock.wait();
                    tickets--;
                    served++;
                }
            }));
            await(waiters.get(i), Thread.State.WAITING);
        }
        for (int left = 4; left >= 3; left--) {
            synchronized (lock) {
                tickets++;
                lock.notify();
                System.out.println("notified, monitor still held, served " + served);
            }
            while (waiters.stream().filter(Thread::isAlive).count() > left) Thread.yield();
        }
        synchronized (lock) {
            System.out.println("before notifyAll: served " + served);
            tickets += 3;
            lock.notifyAll();
        }
        for (Thread t : waiters) t.join();
        System.out.println("after notifyAll: served " + served + ", tickets " + tickets);

        Thread both = start(() -> {
            int reports = 0; // Returning with the flag set and throwing are both legal; doing both is not.
            synchronized (lock) {
                try {
                    while (tickets == 0) lock.wait();
                } catch (InterruptedException e) {
                    reports++;
                }
            }
            if (Thread.interrupted()) reports++;
            System.out.println("notified and interrupted: interrupt reported " + reports + " time");
        });
        await(both, Thread.State.WAITING);
        synchronized (lock) {
            tickets++;
            lock.notify();
            both.interrupt();
        }
        both.join();
    }
}
