/** Two threads take turns on a monitor, as many times as the argument says. */
public class Rally {
    static int hits;

    static synchronized void play(int side, int limit) {
        try {
            while (hits < limit) {
                if (hits % 2 != side) {
                    Rally.class.wait();
                } else {
                    hits++;
                    Rally.class.notify();
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        int limit = Integer.parseInt(args[0]);
        new Thread(() -> play(1, limit), "partner").start();
        play(0, limit);
        System.out.println("done");
    }
}
