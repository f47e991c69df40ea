import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Locks, hand-offs and executors on platform threads. Virtual does some of the same work on virtual ones. */
class Platform {
    interface Player {
        void play(int side) throws InterruptedException;
    }

    private final Thread[] players = new Thread[2];
    private final ReentrantLock lock = new ReentrantLock();
    private volatile int turn;
    private long count;

    /** Runs both sides to their end. */
    long playBoth(Thread.Builder builder, Player player) throws InterruptedException {
        for (int i = 0; i < players.length; i++) {
            int side = i;
            players[i] = builder.unstarted(() -> {
                try {
                    player.play(side);
                } catch (InterruptedException unexpected) {
                    throw new AssertionError(unexpected);
                }
            });
        }
        for (Thread thread : players) thread.start();
        for (Thread thread : players) thread.join();
        return count;
    }

    synchronized void increment() { count++; }

    void countUnderMonitor(int times) {
        for (int i = 0; i < times; i++) {
            increment();
            synchronized (this) { count += i; }
        }
    }

    void countUnderLock(int times) {
        for (int i = 0; i < times; i++) {
            lock.lock();
            try {
                count += i;
            } finally {
                lock.unlock();
            }
        }
    }

    synchronized void alternateByWaiting(int side) throws InterruptedException {
        for (int i = 0; i < 500; i++) {
            while (turn != side) wait();
            count++;
            turn = 1 - side;
            notify();
        }
    }

    void alternateByParking(int side) {
        for (int i = 0; i < 500; i++) {
            while (turn != side) LockSupport.park();
            count++;
            turn = 1 - side;
            LockSupport.unpark(players[1 - side]);
        }
    }

    /** Each side sleeps until the other interrupts it. */
    void alternateByInterrupting(int side) {
        if (side == 1) players[0].interrupt();
        for (int i = 0; i < 300; i++) {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException woken) {
                count++;
                players[1 - side].interrupt();
            }
        }
    }

    // rounds: 130
    static long uncontendedMonitor() {
        Platform counter = new Platform();
        counter.countUnderMonitor(100_000);
        return counter.count;
    }

    // rounds: 10
    static long contendedMonitor() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), side -> game.countUnderMonitor(100_000));
    }

    // rounds: 77
    static long uncontendedLock() {
        Platform counter = new Platform();
        counter.countUnderLock(30_000);
        return counter.count;
    }

    // rounds: 25
    static long contendedLock() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), side -> game.countUnderLock(30_000));
    }

    // rounds: 62
    static long waitNotify() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), game::alternateByWaiting);
    }

    // rounds: 150
    static long parkUnpark() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), game::alternateByParking);
    }

    // rounds: 130
    static long interruptLatency() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), game::alternateByInterrupting);
    }

    static long startAndJoin(Thread.Builder builder, int batches, int batchSize) throws InterruptedException {
        AtomicLong ran = new AtomicLong();
        Thread[] batch = new Thread[batchSize];
        for (int i = 0; i < batches; i++) {
            for (int j = 0; j < batchSize; j++) batch[j] = builder.start(ran::incrementAndGet);
            for (Thread thread : batch) thread.join();
        }
        return ran.get();
    }

    // rounds: 9
    static long startJoin() throws InterruptedException { return startAndJoin(Thread.ofPlatform(), 50, 4); }

    // rounds: 65
    static long atomics() {
        AtomicLong number = new AtomicLong();
        var reference = new java.util.concurrent.atomic.AtomicReference<String>("even");
        for (int i = 0; i < 20_000; i++) {
            number.compareAndSet(number.incrementAndGet(), i);
            reference.compareAndSet(reference.get(), i % 2 == 0 ? "odd" : "even");
        }
        return number.get() + reference.get().length();
    }

    // rounds: 42
    static long concurrentMap() throws InterruptedException {
        ConcurrentMap<Integer, Integer> map = new ConcurrentHashMap<>();
        new Platform().playBoth(Thread.ofPlatform(), side -> {
            for (int i = 0; i < 20_000; i++) map.merge(i * (7 + side) % 3000, 1, Integer::sum);
        });
        return map.hashCode();
    }

    static long passThroughQueue(Thread.Builder builder) throws InterruptedException {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(32);
        Platform game = new Platform();
        return game.playBoth(builder, side -> {
            for (int i = 0; i < 5000; i++) {
                if (side == 0) queue.put(i);
                else game.count += queue.take();
            }
        });
    }

    // rounds: 41
    static long blockingQueue() throws InterruptedException { return passThroughQueue(Thread.ofPlatform()); }

    static long sumOfTasks(ExecutorService executor) throws InterruptedException, ExecutionException {
        try (executor) {
            List<Future<Integer>> futures = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                int input = i;
                futures.add(executor.submit(() -> input * input));
            }
            long total = 0;
            for (Future<Integer> future : futures) total += future.get();
            return total;
        }
    }

    // rounds: 97
    static long executor() throws Exception { return sumOfTasks(Executors.newFixedThreadPool(2)); }

    // rounds: 110
    static long completableFutures() {
        try (ForkJoinPool pool = new ForkJoinPool(2)) {
            CompletableFuture<Long> total = CompletableFuture.completedFuture(0L);
            for (long i = 0; i < 1000; i++) {
                long input = i;
                total = total.thenCombineAsync(
                    CompletableFuture.supplyAsync(() -> input, pool).thenApply(value -> value * 3), Long::sum, pool);
            }
            return total.join();
        }
    }

    void spinAtDepth(int depth) {
        if (depth > 0) spinAtDepth(depth - 1);
        else for (turn = 1; turn == 1;) {}
    }

    // rounds: 72
    static long otherThreadsStack() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofPlatform(), side -> {
            if (side == 0) {
                game.spinAtDepth(20);
                return;
            }
            while (game.turn == 0) Thread.yield();
            for (int i = 0; i < 200; i++) game.count += game.players[0].getStackTrace()[20].getMethodName().length();
            game.turn = 2;
        });
    }
}
