/** Waits for a signal. Ctrl-\ prints a thread dump. Ctrl-C runs the hook and exits with 130; it is no interrupt. */
public class Signals {
    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(
            new Thread(() -> System.out.println("hook: main was interrupted: " + main.isInterrupted()), "hook"));
        System.out.println("Press Ctrl-\\ or Ctrl-C.");
        synchronized (Signals.class) {
            System.out.println("ready");
            Thread.sleep(Long.MAX_VALUE);
        }
    }
}
