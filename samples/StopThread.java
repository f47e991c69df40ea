/** Thread.stop throws at the target's next safepoint, wherever that is, and so can leave its work half done. JDK 17. */
public class StopThread {
    static int checking = 100, savings;
    static volatile boolean halfway;

    static synchronized void transfer() {
        checking -= 100;
        halfway = true;
        while (halfway) {} // Stands for the instant between the two updates.
        savings += 100;
    }

    static synchronized int total() { return checking + savings; }

    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws InterruptedException {
        Thread teller = new Thread(StopThread::transfer, "teller");
        teller.setDaemon(true);
        teller.start();
        while (!halfway) Thread.yield();
        try {
            teller.stop();
            teller.join();
            System.out.println("the lock is free, and the money is gone: total " + total());
        } catch (UnsupportedOperationException e) {
            System.out.println("this JDK's library no longer lets a thread be stopped");
        }
    }
}
