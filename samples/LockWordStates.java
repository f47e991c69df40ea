// One object's lock word goes from reserved to thin to inflated, and back to thin at a collection.
import bobbin.Threads;

public class LockWordStates {
    static class Door {}

    static final Door door = new Door();

    static void show(String when) {
        System.out.println(when + ": " + Threads.lockState(door));
    }

    static void passThrough() {
        synchronized (door) {}
    }

    public static void main(String[] args) throws InterruptedException {
        show("new");

        passThrough();
        show("after main has locked it");

        Thread visitor = new Thread(LockWordStates::passThrough, "visitor");
        visitor.start();
        visitor.join();
        show("after another thread has locked it");

        synchronized (door) {
            door.wait(1);
            show("after a wait");
        }

        System.gc();
        show("idle, after a collection");
    }
}
