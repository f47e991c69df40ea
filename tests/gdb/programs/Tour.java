import java.util.concurrent.locks.ReentrantLock;

/** Something of everything for the gdb commands to look at. Tests find a line by the word in its comment. */
public class Tour {
    enum Colour { RED, GREEN }

    static int counter = 7;
    static final Object gate = new Object(), bell = new Object();
    static final ReentrantLock lock = new ReentrantLock();
    static volatile long turns;

    String label = "t\u00e9\u4e16\n";
    int[] numbers = {10, 20, 30};
    Tour next;
    Colour colour = Colour.GREEN;
    Object boxed = 42;

    class Inner {
        int size() {
            return numbers.length; // inner
        }
    }

    static class Late {
        static int twice(int x) {
            return 2 * x; // twice
        }
    }

    long mix(long wide, double real, char letter, boolean flag, float small) {
        long sum = wide + letter; // mix
        return sum;
    }

    static int choose(int key) {
        switch (key) { // choose
            case 1: key += 1000; break;
            case 2: case 3: key = 5;
        }
        switch (key) {
            case -9: case 900: return new int[2][3].length;
            default: return key;
        }
    }

    static int sizeOf(Tour tour) {
        return tour.numbers.length; // trap
    }

    static void start(String name, Thread.State state, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) Thread.yield();
    }

    static void listen() {
        synchronized (bell) {
            try {
                while (true) bell.wait();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static void tick() {
        turns++; // tick
    }

    static void spin() {
        while (true) tick(); // spin
    }

    synchronized void crowd(boolean forever) throws InterruptedException {
        lock.lock();
        synchronized (gate) {
            start("rival", Thread.State.BLOCKED, () -> { synchronized (gate) {} });
            start("listener", Thread.State.WAITING, Tour::listen);
            synchronized (bell) {} // Now it has let go of the monitor, and so is in the wait set.
            start("parker", Thread.State.WAITING, lock::lock);
            if (forever) {
                start("spinner", Thread.State.RUNNABLE, Tour::spin);
                while (turns == 0) Thread.yield();
                System.out.println("ready");
                Thread.sleep(Long.MAX_VALUE);
            }
            counter++; // crowded
        }
    }

    public static void main(String[] args) throws Exception {
        Tour tour = new Tour(); // first
        tour.next = tour;
        int total = Late.twice(4); // call
        for (int i = 0; i < 5; i++) {
            total += i; // loop
        }
        tour.mix(1L << 40, 2.5, 'x', true, 0.1f);
        choose(tour.new Inner().size());
        try {
            sizeOf(tour); // An instruction traps only once it has been linked.
            sizeOf(null);
        } catch (NullPointerException e) {
            System.out.println("caught"); // caught
        }
        if (args.length > 0 && args[0].equals("crash")) {
            var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            ((sun.misc.Unsafe) field.get(null)).getInt(1L << 40);
        }
        System.nanoTime(); // native
        tour.crowd(args.length > 0);
        System.out.println("total " + total);
    }
}
