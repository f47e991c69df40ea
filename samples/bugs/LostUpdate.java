/** count++ is a read and then a write, and another thread can come between them. */
public class LostUpdate {
    static int count;

    static void increment() {
        count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(LostUpdate::increment, "first");
        Thread second = new Thread(LostUpdate::increment, "second");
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
