// Locals, half-evaluated expressions and catch blocks survive a suspension, with no marking of the methods.
// jdk: 21
// gc-stress: yes
import java.util.*;

public class VirtualFramesResume {
    interface Source { long next(long base) throws InterruptedException; }

    interface Body { void run() throws Exception; }

    static Thread virtual(Body body) {
        Thread t = Thread.ofVirtual().unstarted(() -> {
            try {
                body.run();
            } catch (Exception e) {
                System.out.println("unexpected " + e);
            }
        });
        t.start();
        return t;
    }

    static long nap(long value) throws InterruptedException {
        Thread.sleep(1);
        return value;
    }

    static long descend(int depth, Source source) throws InterruptedException {
        return depth == 0 ? source.next(1) : depth * 1_000_000_007L + descend(depth - 1, source) + nap(depth);
    }

    static String work(int id) throws InterruptedException {
        long wide = (1L << 40) + id;
        double fraction = id / 8.0;
        char letter = (char) ('a' + id);
        StringBuilder log = new StringBuilder();
        double mixed = fraction * 3 + nap(wide) - wide * (double) nap(1);
        try {
            log.append(descend(10, base -> nap(base + id)));
            descend(3, base -> { throw new ArithmeticException("thrown after nap " + nap(base)); });
        } catch (ArithmeticException e) {
            Thread.yield();
            log.append(", ").append(e.getMessage());
        } finally {
            log.append(", finally ").append(nap(id));
        }
        return letter + ": " + wide + " " + fraction + " " + mixed + " " + log;
    }

    public static void main(String[] args) throws Exception {
        String[] results = new String[4];
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < results.length; i++) {
            int id = i;
            threads.add(virtual(() -> results[id] = work(id)));
        }
        for (Thread t : threads) t.join();
        for (String line : results) System.out.println(line);
    }
}
