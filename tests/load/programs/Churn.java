import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;

/** Churn KIND COUNT: makes and drops that many of something. Prints the peak memory in kB after a third, and after all. */
public class Churn {
    static String template;
    static int ended;

    static byte[] renamed(int number) {
        return template.replace("Mould0000000", "Mould" + (1000000 + number)).getBytes(StandardCharsets.ISO_8859_1);
    }

    static void use(Class<?> made, int number) throws Throwable {
        Object instance = made.getConstructor(int.class).newInstance(number);
        MethodType type = MethodType.methodType(int.class);
        if ((int) MethodHandles.publicLookup().findVirtual(IntSupplier.class, "getAsInt", type).invoke(instance) != number
                || !made.getMethod("toString").invoke(instance).equals("number " + number))
            throw new AssertionError(made.getName());
    }

    static void liveThreads(int count) throws InterruptedException {
        CountDownLatch release = new CountDownLatch(1);
        List<Thread> threads = new ArrayList<>();
        try {
            while (threads.size() < count) {
                Thread thread = new Thread(() -> {
                    try {
                        release.await();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                    synchronized (Churn.class) {
                        ended++;
                    }
                });
                thread.start();
                threads.add(thread);
            }
            if (count > 1) System.gc();
        } finally {
            release.countDown();
            for (Thread thread : threads) thread.join();
        }
    }

    static void one(String kind, int number) throws Throwable {
        switch (kind) {
            case "threads" -> liveThreads(1);
            case "crowds" -> liveThreads(10_000);
            case "monitors" -> {
                Object lock = new Object();
                synchronized (lock) {
                    Thread.currentThread().interrupt();
                    try {
                        lock.wait();
                    } catch (InterruptedException expected) {
                        ended++;
                    }
                }
            }
            case "loaders" -> use(new ClassBytes.Loader().define(renamed(number)), number);
            case "hidden" -> use(MethodHandles.lookup().defineHiddenClass(renamed(number), true).lookupClass(), number);
            default -> throw new IllegalArgumentException(kind);
        }
    }

    static String peak() throws Exception {
        return Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1");
    }

    public static void main(String[] args) throws Throwable {
        template = new String(Churn.class.getResourceAsStream("Mould0000000.class").readAllBytes(), StandardCharsets.ISO_8859_1);
        int count = Integer.parseInt(args[1]);
        for (int i = 1; i <= count; i++) {
            one(args[0], i);
            if (i == count / 3 || i == count) System.out.println(peak());
        }
    }
}
