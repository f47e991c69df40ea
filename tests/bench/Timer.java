import java.io.FileInputStream;
import java.io.IOException;

/** Timer NAME ROUNDS wall|cpu: runs a case once to load its classes, then ROUNDS times. Prints result and nanoseconds. */
class Timer {
    /** This thread's time on a core, which other work on the machine disturbs less than it does the wall clock. */
    static long cpuTime() throws IOException {
        try (FileInputStream statistics = new FileInputStream("/proc/thread-self/schedstat")) {
            long nanos = 0;
            for (int digit; (digit = statistics.read()) != ' ';) nanos = nanos * 10 + digit - '0';
            return nanos;
        }
    }

    public static void main(String[] args) throws Throwable {
        boolean cpu = args[2].equals("cpu");
        long result = Cases.run(args[0]);
        long start = cpu ? cpuTime() : System.nanoTime();
        for (int rounds = Integer.parseInt(args[1]); rounds > 0; rounds--) result = result * 31 + Cases.run(args[0]);
        long end = cpu ? cpuTime() : System.nanoTime();
        System.out.println(result);
        System.out.println(end - start);
    }
}
