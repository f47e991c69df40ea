/** A static initialiser joins a thread that needs its class. Bobbin explains the hang; HotSpot shows it as RUNNABLE. */
public class InitializerHang {
    static int answer;

    static {
        Thread helper = new Thread("helper") {
            @Override
            public void run() {
                answer = 42; // Must wait until the class is initialised.
            }
        };
        helper.start();
        try {
            helper.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) { System.out.println(answer); }
}
