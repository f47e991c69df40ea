/** Calls a JNI function that faults. */
public class Crash {
    static native int readAt(long address);

    public static void main(String[] args) throws InterruptedException {
        System.load(args[0]);
        Thread thread = new Thread(() -> {
            try {
                readAt(Long.parseLong(args[1]));
            } catch (Throwable caught) {
                System.out.println("caught " + caught);
            }
        }, "reader");
        System.out.println("before");
        thread.start();
        thread.join();
    }
}
