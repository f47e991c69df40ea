/** Prints a digest, then how many times more two allocating threads get done than one. */
public class Scaling extends Thread {
    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1)); }

        int count() { return left == null ? 1 : 1 + left.count() + right.count(); }
    }

    private static long total;
    private long counted;

    @Override
    public void run() {
        for (int i = 0; i < 2000; i++) counted += Tree.of(12).count();
    }

    static long nanosFor(int threads) throws InterruptedException {
        Scaling[] workers = new Scaling[threads];
        long start = System.nanoTime();
        for (int i = 0; i < threads; i++) (workers[i] = new Scaling()).start();
        for (Scaling worker : workers) {
            worker.join();
            total += worker.counted;
        }
        return System.nanoTime() - start;
    }

    public static void main(String[] args) throws InterruptedException {
        nanosFor(2); // Lets the heap grow to its working size.
        double speedUp = 2.0 * nanosFor(1) / nanosFor(2);
        System.out.println(total + " " + speedUp);
    }
}
