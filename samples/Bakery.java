import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A bit of everything, to draw with --timeline=bakery.html: a monitor, a queue, a collection, an interrupt and a hook. */
public class Bakery {
    static final BlockingQueue<Integer> shelf = new ArrayBlockingQueue<>(1);
    static final Oven oven = new Oven();

    static class Oven {
        private boolean hot;

        synchronized void heat() {
            hot = true;
            notifyAll();
        }

        synchronized void bake() throws InterruptedException {
            while (!hot)
                wait();
            work(6);
        }
    }

    interface Job {
        void run() throws InterruptedException;
    }

    static void work(int millis) {
        for (long end = System.nanoTime() + millis * 1_000_000L; System.nanoTime() < end;)
            Thread.onSpinWait();
    }

    static Thread hire(String name, Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (InterruptedException e) {
                System.out.println(name + " goes home");
            }
        }, name);
        thread.start();
        return thread;
    }

    static void bakeLoaves() throws InterruptedException {
        for (int loaf = 0; loaf < 3; loaf++) {
            oven.bake();
            shelf.put(loaf);
            Thread.sleep(2);
        }
    }

    static void buyLoaves() throws InterruptedException {
        while (true) {
            shelf.take();
            Thread.sleep(3);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> work(4), "sweeper"));
        Thread first = hire("baker-1", Bakery::bakeLoaves);
        work(2);
        Thread second = hire("baker-2", Bakery::bakeLoaves);
        work(2);
        Thread customer = hire("customer", Bakery::buyLoaves);
        Thread.sleep(5);
        oven.heat();
        first.join();
        second.join();
        System.gc();
        Thread.sleep(5);
        customer.interrupt();
    }
}
