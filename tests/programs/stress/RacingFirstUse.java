import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.*;

/** Threads load, initialise and link the same fresh code at once, while its earlier copies are unloaded. */
public class RacingFirstUse {
    static final int THREADS = 4;

    public static class Fresh implements Callable<Integer> {
        interface Shape { int sides(); }
        record Triangle(int sides) implements Shape {}
        record Square(int sides) implements Shape {}

        static class Slow implements Shape {
            static int sides;

            static {
                Thread.yield();
                sides = 5;
            }

            public int sides() { return sides; }
        }

        static class Broken {
            static final int VALUE = Integer.parseInt("none");
        }

        public Integer call() {
            Shape[] shapes = {new Triangle(3), new Square(4), new Slow(), () -> 6, () -> 7};
            int total = 0, first = (int) Thread.currentThread().getId();
            for (int i = 0; i < 2 * shapes.length; i++) total += shapes[(first + i) % shapes.length].sides();
            try {
                return Broken.VALUE;
            } catch (ExceptionInInitializerError onOneThread) {
                return total + 1000;
            } catch (NoClassDefFoundError onTheOthers) {
                return total;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        URL[] path = {RacingFirstUse.class.getProtectionDomain().getCodeSource().getLocation()};
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        CyclicBarrier together = new CyclicBarrier(THREADS);
        Set<Integer> totals = new TreeSet<>();
        for (int round = 0; round < 60; round++) {
            Class<?> copy = new URLClassLoader(path, null).loadClass("RacingFirstUse$Fresh");
            Callable<?> fresh = (Callable<?>) copy.getConstructor().newInstance();
            Callable<Integer> task = () -> {
                together.await();
                return (Integer) fresh.call();
            };
            int total = 0;
            for (Future<Integer> part : pool.invokeAll(Collections.nCopies(THREADS, task))) total += part.get();
            totals.add(total);
            if (round % 10 == 0) pool.execute(System::gc);
        }
        pool.shutdown();
        System.out.println(totals);
    }
}
