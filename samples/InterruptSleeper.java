/** An interrupt ends a sleep early, and a shutdown hook runs once the last thread has ended. */
public class InterruptSleeper {
    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook: shutting down"), "hook"));

        Thread sleeper = new Thread(InterruptSleeper::sleepForAnHour, "sleeper");
        sleeper.start();
        while (sleeper.getState() != Thread.State.TIMED_WAITING) Thread.yield();

        System.out.println("main: interrupting the sleeper");
        sleeper.interrupt();
        sleeper.join();
        System.out.println("main: the sleeper is " + sleeper.getState());
    }

    static void sleepForAnHour() {
        System.out.println("sleeper: sleeping for an hour");
        try {
            Thread.sleep(3_600_000);
        } catch (InterruptedException e) {
            System.out.println("sleeper: woken by " + e);
            System.out.println("sleeper: my interrupt flag is now " + Thread.currentThread().isInterrupted());
        }
    }
}
