// bobbin: only
// gc-stress: yes
// flags: -Dbobbin.fiber.parallelism=1
import bobbin.Fiber;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** With one carrier, each of these ends only if the waiting fiber gives the carrier up. */
public class FiberPromises {
    static void await(Fiber<?> fiber, Thread.State state) {
        while (fiber.thread().getState() != state) Thread.yield();
    }

    static void results() throws Exception {
        System.out.println(Fiber.start(() -> Fiber.start(() -> 6).join() * 7).join());
        try {
            Fiber.start(() -> 1 / Integer.parseInt("0")).join();
        } catch (ExecutionException failed) {
            System.out.println(failed.getCause());
        }
        Fiber<?> parked = Fiber.start("named", () -> Fiber.park());
        try {
            parked.join(1, TimeUnit.MILLISECONDS);
        } catch (TimeoutException expected) {
            System.out.println(parked.thread().getName() + " alive " + parked.thread().isAlive());
        }
        parked.unpark();
        parked.thread().join();
        parked.join();
        System.out.println(parked.isDone() + " " + parked.thread().getState() + " " + Fiber.current());
    }

    static void turns() throws Exception {
        StringBuffer order = new StringBuffer();
        Fiber.start(() -> {
            List<Fiber<?>> players = new ArrayList<>();
            for (String name : List.of("a", "b", "c")) {
                players.add(Fiber.start(() -> {
                    for (int i = 0; i < 3; i++) {
                        order.append(name);
                        Fiber.yield();
                    }
                }));
            }
            for (Fiber<?> player : players) player.join();
            return null;
        }).join();
        System.out.println(order);
    }

    static void interrupt(String name, Thread.State state, Callable<?> wait) throws Exception {
        Fiber<String> fiber = Fiber.start(() -> {
            try {
                wait.call();
                return "returned, flag " + Thread.interrupted();
            } catch (InterruptedException expected) {
                return "threw, flag " + Thread.interrupted();
            }
        });
        await(fiber, state);
        Fiber.start(fiber::interrupt).join();
        System.out.println(name + " " + fiber.join());
    }

    static void interrupts() throws Exception {
        Object monitor = new Object();
        ReentrantLock held = new ReentrantLock();
        held.lock();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> { Thread.sleep(Long.MAX_VALUE); return null; });
        interrupt("park", Thread.State.WAITING, () -> { Fiber.park(); return null; });
        interrupt("take", Thread.State.WAITING, new ArrayBlockingQueue<>(1)::take);
        interrupt("lock", Thread.State.WAITING, () -> { held.lockInterruptibly(); return null; });
        interrupt("wait", Thread.State.WAITING, () -> { synchronized (monitor) { monitor.wait(); } return null; });
    }

    static void queueAndLocals() throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        ThreadLocal<String> local = ThreadLocal.withInitial(() -> "unset");
        Fiber<String> consumer = Fiber.start(() -> {
            local.set("consumer");
            int sum = 0;
            for (int i = 0; i < 20; i++) sum += queue.take();
            return local.get() + " " + sum;
        });
        Fiber<String> producer = Fiber.start(() -> {
            for (int i = 0; i < 20; i++) queue.put(i);
            Fiber.sleep(1);
            return local.get();
        });
        System.out.println(consumer.join() + " " + producer.join());
    }

    static void permit() throws Exception {
        System.out.println(Fiber.start(() -> {
            Fiber.current().unpark();
            Fiber.sleep(1);
            Fiber.park();
            LockSupport.parkNanos(1000);
            return "sleep leaves the permit";
        }).join());
    }

    static void monitors() throws Exception {
        Object monitor = new Object();
        Fiber<Boolean> holder = Fiber.start(() -> {
            synchronized (monitor) {
                Fiber.park();
                monitor.wait(1);
                return Thread.holdsLock(monitor);
            }
        });
        await(holder, Thread.State.WAITING);
        Fiber<Boolean> contender = Fiber.start(() -> {
            boolean before = Thread.holdsLock(monitor);
            synchronized (monitor) { return before; }
        });
        await(contender, Thread.State.BLOCKED);
        Fiber.Counts counts = Fiber.counts();
        System.out.println(counts.live() + " live, " + counts.parked() + " parked, " + counts.steals() + " steals");
        System.out.println(contender.thread().getStackTrace()[0].getMethodName().startsWith("lambda$monitors"));
        Fiber.start(holder::unpark);
        System.out.println(holder.join() + " " + contender.join());
    }

    static int deep(int depth, String text) throws InterruptedException {
        if (depth > 0) return deep(depth - 1, text) + text.length();
        Fiber.sleep(1);
        System.gc();
        StackTraceElement[] trace = new Throwable().getStackTrace();
        System.out.println("the trace ends in " + trace[trace.length - 1].getClassName());
        return 0;
    }

    public static void main(String[] args) throws Exception {
        results();
        turns();
        interrupts();
        queueAndLocals();
        permit();
        monitors();
        System.out.println(Fiber.start(() -> deep(500, new String("ab"))).join() + " " + Fiber.counts().live());
    }
}
