// bobbin: only
// flags: -Dbobbin.fiber.parallelism=4 -Xmx64m
import bobbin.Fiber;
import java.util.*;
import java.util.concurrent.FutureTask;

/** On several carriers, no unpark, notification or update is lost. A lost wake-up hangs. */
public class FiberRaces {
    static volatile int turn;
    static final Object monitor = new Object();
    static int count, tokens;

    static Void share() throws InterruptedException {
        for (int i = 0; i < 300; i++) {
            synchronized (monitor) {
                while (tokens == 2) monitor.wait(i % 2);
                tokens++;
                int before = count;
                if (i % 16 == 0) Thread.yield();
                count = before + 1;
            }
            Thread.yield();
            synchronized (monitor) {
                tokens--;
                monitor.notify();
            }
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        Fiber<?> parker = Fiber.start(() -> {
            for (int i = 1; i <= 5000; i++) {
                turn = i;
                Fiber.park();
            }
        });
        for (int i = 1; i <= 5000; i++) {
            while (turn != i) Thread.yield();
            parker.unpark();
        }
        parker.join();

        List<Fiber<?>> fibers = new ArrayList<>();
        for (int i = 0; i < 20; i++) fibers.add(Fiber.start(FiberRaces::share));
        FutureTask<Void> platform = new FutureTask<>(FiberRaces::share);
        new Thread(platform).start();
        System.gc();
        for (Fiber<?> fiber : fibers) fiber.join();
        platform.get();
        System.out.println(turn + " " + count);
    }
}
