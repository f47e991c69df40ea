import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;

/** Litmus ROUNDS: races two threads, and prints how often each test showed what the memory model forbids. */
public class Litmus {
    static final int BATCH = 2000, MEETING = 50;

    static class Frozen {
        final int[] values = {42};
    }

    static class Cell {
        volatile int x, y;
        volatile long wide;
        int data, flag, first, second;
        Frozen frozen;
    }

    /** The threads meet often, so that they keep running side by side. */
    static void side(Cell[] cells, ToIntFunction<Cell> action, boolean isFirst, AtomicInteger arrivals) {
        for (int i = 0; i < cells.length; i++) {
            if (i % MEETING == 0) {
                arrivals.incrementAndGet();
                for (int spins = 0; arrivals.get() < 2 * (i / MEETING + 1) && spins < 2000; spins++) Thread.onSpinWait();
            }
            int result = action.applyAsInt(cells[i]);
            if (isFirst) cells[i].first = result;
            else cells[i].second = result;
        }
    }

    /** The cells reach the second thread through start alone, and its results come back through join alone. */
    static void race(String name, int rounds, ToIntFunction<Cell> one, ToIntFunction<Cell> other,
            BiPredicate<Integer, Integer> forbidden) throws InterruptedException {
        int seen = 0;
        for (int done = 0; done < rounds; done += BATCH) {
            Cell[] cells = new Cell[BATCH];
            for (int i = 0; i < BATCH; i++) (cells[i] = new Cell()).second = -1;
            AtomicInteger arrivals = new AtomicInteger();
            Thread second = new Thread(() -> side(cells, other, false, arrivals));
            second.start();
            side(cells, one, true, arrivals);
            second.join();
            for (Cell cell : cells) if (cell.second == -1 || forbidden.test(cell.first, cell.second)) seen++;
        }
        System.out.println(name + ": " + seen);
    }

    static int box;

    public static void main(String[] args) throws InterruptedException {
        int rounds = Integer.parseInt(args[0]);
        race("store buffering", rounds, c -> { c.x = 1; return c.y; }, c -> { c.y = 1; return c.x; }, (a, b) -> a + b == 0);
        race("message passing", rounds, c -> { c.data = 1; return c.x = 1; }, c -> c.x * 2 + c.data, (a, b) -> b == 2);
        race("torn long", rounds, c -> (int) (c.wide = -1), c -> Long.bitCount(c.wide), (a, b) -> b % 64 != 0);
        race("final field", rounds, c -> { c.frozen = new Frozen(); return 0; }, c -> {
            Frozen frozen = c.frozen;
            return frozen == null ? 42 : frozen.values == null ? 0 : frozen.values[0];
        }, (a, b) -> b != 42);
        race("monitor", rounds, c -> { synchronized (c) { c.data = 1; return c.flag; } },
                c -> { synchronized (c) { c.flag = 1; return c.data; } }, (a, b) -> a + b != 1);
        int lost = 0;
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            box = i;
            Thread thread = new Thread(() -> box = ~box);
            thread.start();
            thread.join();
            if (box != ~i) lost++;
        }
        System.out.println("start and join: " + lost);
    }
}
