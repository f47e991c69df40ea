/** Prints the order in which three threads ran, and some things that a debugger might disturb. */
public class Interleave {
    static final StringBuffer order = new StringBuffer();

    static void note(char letter) {
        order.append(letter);
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            char letter = (char) ('a' + i);
            threads[i] = new Thread(() -> {
                for (int turn = 0; turn < 20; turn++) {
                    note(letter);
                    Thread.yield();
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(order + " " + order.hashCode() + " " + System.nanoTime());
    }
}
