/** A thread in an endless loop still stops at a safepoint, for a collection or to have its stack read. */
public class Safepoint {
    static volatile boolean spinning;

    static void spin() {
        spinning = true;
        while (true) {}
    }

    public static void main(String[] args) {
        Thread spinner = new Thread(Safepoint::spin, "spinner");
        spinner.setDaemon(true);
        spinner.start();
        while (!spinning) Thread.yield();

        System.gc();
        System.out.println("collected, with every thread stopped");
        System.out.println("the spinner alone stopped in " + spinner.getStackTrace()[0].getMethodName());
    }
}
