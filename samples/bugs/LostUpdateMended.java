/** The lock makes the read and the write one action. */
public class LostUpdateMended {
    static int count;

    static synchronized void increment() {
        count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(LostUpdateMended::increment, "first");
        Thread second = new Thread(LostUpdateMended::increment, "second");
        first.start();
        second.start();
        first.join();
        second.join();
        if (count != 2) {
            throw new AssertionError("count is " + count);
        }
        System.out.println("count is 2");
    }
}
