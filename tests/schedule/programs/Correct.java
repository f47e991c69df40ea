import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Programs that no seed may fail. Run one as Correct$Name. */
class Correct extends Threads {
    /** Prints all that differs from one ordinary run to the next. */
    static class Chance {
        static int count;

        public static void main(String[] args) throws Exception {
            ReferenceQueue<Object> queue = new ReferenceQueue<>();
            Reference<Object> weak = new WeakReference<>(new Object(), queue);
            many(3, number -> {
                for (int i = 0; i < 40; i++) {
                    count += new byte[200_000].length;
                }
                System.out.println(Thread.currentThread().getName() + " " + new Object() + " " + new Random().nextInt()
                        + " " + ThreadLocalRandom.current().nextInt() + " " + new SplittableRandom().nextInt() + " "
                        + Math.random() + " " + System.nanoTime() + " " + Runtime.getRuntime().freeMemory());
            });
            check(queue.remove() == weak);
            System.out.println(Set.of("a", "b", "c", "d", "e", "f") + " " + count + " " + java.time.Instant.now());
            System.out.println(IntStream.range(0, 8).parallel().mapToObj(i -> Thread.currentThread().getName())
                    .collect(Collectors.toList()));
        }
    }

    static class SleepSort {
        public static void main(String[] args) throws Exception {
            long start = System.currentTimeMillis();
            many(3, number -> {
                TimeUnit.DAYS.sleep(3 - number);
                System.out.println(3 - number);
            });
            System.out.println(TimeUnit.MILLISECONDS.toDays(System.currentTimeMillis() - start) + " days");
        }
    }

    static class Spinners {
        static volatile int turn = -1;

        public static void main(String[] args) throws Exception {
            start(() -> {
                Thread.sleep(20);
                turn = 0;
            });
            many(6, number -> {
                while (turn != number) {
                    Thread.onSpinWait();
                }
                turn++;
            });
            for (long end = System.nanoTime() + 50_000_000; System.nanoTime() < end;) {
                continue;
            }
            System.out.println(turn);
        }
    }

    static class Piped {
        public static void main(String[] args) throws Exception {
            Pipe pipe = Pipe.open();
            together(() -> System.out.println(pipe.source().read(ByteBuffer.allocate(8))), () -> {
                Thread.sleep(5);
                pipe.sink().write(ByteBuffer.allocate(3));
            });
        }
    }

    static class Library {
        public static void main(String[] args) throws Exception {
            ScheduledExecutorService pool = Executors.newScheduledThreadPool(3);
            BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
            CyclicBarrier barrier = new CyclicBarrier(2);
            LongAdder sum = new LongAdder();
            pool.schedule(() -> {
                for (int i = 1; i <= 3; i++) {
                    queue.put(i);
                }
                return barrier.await();
            }, 1, TimeUnit.SECONDS);
            for (int i = 0; i < 3; i++) {
                sum.add(queue.take());
            }
            barrier.await();
            sum.add(CompletableFuture.supplyAsync(() -> 4).thenApplyAsync(n -> n * 2, pool).get(1, TimeUnit.SECONDS));
            pool.shutdown();
            System.out.println(sum + " " + pool.awaitTermination(1, TimeUnit.SECONDS));
        }
    }

    static class EitherOrder {
        public static void main(String[] args) throws Exception {
            many(2, System.out::print);
        }
    }

    static class Echo {
        public static void main(String[] args) throws Exception {
            System.out.write(System.in.readAllBytes());
        }
    }
}
