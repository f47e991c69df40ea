import bobbin.Fiber;
import java.io.BufferedReader;
import java.io.FileReader;

/** Holds three fibers still, says "ready", and ends when the dump that SIGQUIT asks for has been written. */
public class Dumped {
    static volatile boolean busy;

    synchronized void hold() { Fiber.park(); }

    static void await(Fiber<?> fiber, Thread.State state) {
        while (fiber.thread().getState() != state) Thread.yield();
    }

    static long bytesWritten() throws Exception {
        try (BufferedReader counts = new BufferedReader(new FileReader("/proc/self/io"))) {
            counts.readLine();
            return Long.parseLong(counts.readLine().substring("wchar: ".length()));
        }
    }

    public static void main(String[] args) throws Exception {
        Dumped shared = new Dumped();
        await(Fiber.start("holder", shared::hold), Thread.State.WAITING);
        await(Fiber.start("blocked", shared::hold), Thread.State.BLOCKED);
        Fiber.start("busy", () -> {
            busy = true;
            while (busy) Thread.onSpinWait();
        });
        while (!busy) Thread.yield();
        System.out.println("ready");
        while (bytesWritten() < 1000) Thread.sleep(10);
    }
}
