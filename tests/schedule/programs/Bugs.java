import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Small programs with one known bug each, mostly after SCTBench. Run one as Bugs$Name. */
class Bugs extends Threads {
    /** Library work that has nothing to do with the bug. */
    static void chatter(int lines) {
        for (int i = 0; i < lines; i++) {
            System.out.println(String.format("%s %4d", Thread.currentThread().getName(), i));
        }
    }

    static class Account {
        static int balance = 1;
        static boolean deposited, withdrawn;

        public static void main(String[] args) throws Exception {
            together(() -> {
                synchronized (Account.class) {
                    check(!(deposited && withdrawn) || balance == 1 - 2 - 4);
                }
            }, () -> {
                synchronized (Account.class) {
                    balance += 2;
                    deposited = true;
                }
            }, () -> {
                synchronized (Account.class) {
                    balance -= 4;
                    withdrawn = true;
                }
            });
        }
    }

    static class Reorder50 {
        static volatile int a, b;

        public static void main(String[] args) throws Exception {
            many(50, number -> {
                if (number < 49) {
                    a = 1;
                    b = -1;
                } else {
                    check(a == 0 && b == 0 || a == 1 && b == -1);
                }
            });
        }
    }

    static class TwoStage100 {
        static final Lock firstLock = new ReentrantLock(), secondLock = new ReentrantLock();
        static int first, second;

        static void write() {
            firstLock.lock();
            first = 1;
            firstLock.unlock();
            secondLock.lock();
            second = first + 1;
            secondLock.unlock();
        }

        static void read() {
            firstLock.lock();
            int one = first;
            firstLock.unlock();
            secondLock.lock();
            int two = second;
            secondLock.unlock();
            check(one == 0 || two == one + 1);
        }

        public static void main(String[] args) throws Exception {
            many(100, number -> {
                if (number < 99) {
                    write();
                } else {
                    read();
                }
            });
        }
    }

    static class WrongLock {
        static final Object right = new Object(), wrong = new Object();
        static int value;

        public static void main(String[] args) throws Exception {
            many(8, number -> {
                synchronized (number == 0 ? wrong : right) {
                    int before = value;
                    value++;
                    check(number != 0 || value == before + 1);
                }
            });
        }
    }

    static class Bluetooth {
        static int pending = 1;
        static volatile boolean stopping, stopEvent, stopped;

        static synchronized int add(int change) {
            return pending += change;
        }

        static void leave() {
            if (add(-1) == 0) {
                stopEvent = true;
            }
        }

        public static void main(String[] args) throws Exception {
            together(() -> {
                if (!stopping) {
                    add(1);
                    check(!stopped);
                    leave();
                }
            }, () -> {
                stopping = true;
                leave();
                stopped = stopEvent;
            });
        }
    }

    /** The thief and the owner can both take the last item. */
    static class WorkStealing {
        static volatile int head, tail;
        static final AtomicIntegerArray taken = new AtomicIntegerArray(8);

        public static void main(String[] args) throws Exception {
            together(() -> {
                for (int round = 0; round < 4; round++) {
                    tail += 2;
                    if (head < tail) {
                        int item = --tail;
                        check(head <= item);
                    }
                }
            }, () -> {
                for (int round = 0; round < 6; round++) {
                    if (head < tail) {
                        taken.incrementAndGet(head++);
                    }
                }
            });
        }
    }

    /** A lock-free stack whose nodes are reused. */
    static class Aba {
        static final AtomicInteger top = new AtomicInteger(1);
        static final int[] next = {0, 2, 3, 0};
        static final AtomicIntegerArray holders = new AtomicIntegerArray(4);

        static int pop() {
            int node;
            do {
                node = top.get();
            } while (!top.compareAndSet(node, next[node]));
            check(node == 0 || holders.incrementAndGet(node) == 1);
            return node;
        }

        static void push(int node) {
            holders.decrementAndGet(node);
            do {
                next[node] = top.get();
            } while (!top.compareAndSet(next[node], node));
        }

        public static void main(String[] args) throws Exception {
            together(() -> {
                pop();
                pop();
            }, () -> {
                int node = pop();
                pop();
                if (node != 0) {
                    push(node);
                }
            });
        }
    }

    static class SharedList {
        public static void main(String[] args) throws Exception {
            List<Integer> list = new ArrayList<>();
            many(2, number -> {
                chatter(20);
                list.add(number);
                chatter(20);
            });
            check(list.size() == 2 && !list.contains(null));
        }
    }

    /** The map is main's own until the thread starts. */
    static class SharedMap {
        public static void main(String[] args) throws Exception {
            Map<Integer, Integer> map = new HashMap<>();
            for (int key = 0; key < 12; key++) {
                map.put(key, key);
            }
            Thread reader = start(() -> check(map.get(11) != null));
            chatter(10);
            map.put(12, 12);
            reader.join();
        }
    }

    static class SharedFormat {
        static final SimpleDateFormat format = new SimpleDateFormat("yyyy", Locale.ROOT);

        public static void main(String[] args) throws Exception {
            many(2, year -> check(format.format(new Date((year * 365 + 9) * 86_400_000L)).equals("197" + year)));
        }
    }

    static class EarlyPublication {
        static EarlyPublication instance;
        int value;

        static EarlyPublication get() {
            if (instance == null) {
                synchronized (EarlyPublication.class) {
                    if (instance == null) {
                        instance = new EarlyPublication();
                        instance.value = 1;
                    }
                }
            }
            return instance;
        }

        public static void main(String[] args) throws Exception {
            many(30, number -> {
                chatter(1);
                check(get().value == 1);
            });
        }
    }

    /** One unlocked update after thousands of locked ones. */
    static class Needle {
        static int busy, done;

        public static void main(String[] args) throws Exception {
            many(2, number -> {
                for (int i = 0; i < 2000; i++) {
                    synchronized (Needle.class) {
                        busy++;
                    }
                }
                done++;
            });
            check(done == 2);
        }
    }

    static class Pool {
        public static void main(String[] args) throws Exception {
            Map<String, Integer> counts = new ConcurrentHashMap<>();
            ExecutorService pool = Executors.newFixedThreadPool(3);
            for (int i = 0; i < 6; i++) {
                pool.submit(() -> counts.put("key", counts.getOrDefault("key", 0) + 1));
            }
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
            check(counts.get("key") == 6);
        }
    }

    /** No method of the program's runs on the racing threads. */
    static class MethodReference {
        public static void main(String[] args) throws Exception {
            Deque<Integer> jobs = new ArrayDeque<>(List.of(1, 2));
            Thread other = new Thread(jobs::poll);
            other.start();
            jobs.poll();
            other.join();
            check(jobs.isEmpty());
        }
    }

    /** The threads race only as they wake. */
    static class Sleepers {
        static int count;

        public static void main(String[] args) throws Exception {
            many(2, number -> {
                chatter(number * 3);
                Thread.sleep(100);
                count++;
            });
            check(count == 2);
        }
    }

    /** Fails only if the two threads strictly alternate. */
    static class Alternation {
        static int left = 1, right = 1;

        public static void main(String[] args) throws Exception {
            many(2, number -> {
                for (int i = 0; i < 3; i++) {
                    if (number == 0) {
                        left += right;
                    } else {
                        right += left;
                    }
                }
            });
            check(left < 21 && right < 21);
        }
    }

    static class Philosophers20 {
        public static void main(String[] args) throws Exception {
            Lock[] forks = new Lock[20];
            Arrays.setAll(forks, number -> new ReentrantLock());
            many(forks.length, number -> {
                forks[number].lock();
                forks[(number + 1) % forks.length].lock();
                forks[(number + 1) % forks.length].unlock();
                forks[number].unlock();
            });
        }
    }
}
