// A local that is set on only one path keeps its object through a collection where that path meets the others.
// gc-stress: yes
import java.util.concurrent.atomic.AtomicBoolean;

public class PatternVariablesMove {
    static final class Box {
        int value;

        Box(int value) { this.value = value; }
    }

    static final class CollectsWhenInitialized {
        static { System.gc(); }

        static Box same(Box box) { return box; }
    }

    static final Box NONE = new Box(-1);
    static Object garbage;

    /** Garbage lies below the box, so the next collection moves it. */
    static Object movable(int value) {
        garbage = new int[100];
        garbage = null;
        return new Box(value);
    }

    static Box throughCall(Object object) {
        return CollectsWhenInitialized.same(object instanceof Box box ? box : NONE);
    }

    /** Here a jump, and so a poll, leads straight to the load of the variable. */
    static boolean afterJump(Object object) {
        Box found = !(object instanceof Box box) ? NONE : box;
        return found == object;
    }

    public static void main(String[] args) throws InterruptedException {
        Object box = movable(7);
        System.out.println("through a call: " + (throughCall(box) == box));

        AtomicBoolean done = new AtomicBoolean();
        Thread collector = new Thread(() -> {
            for (int i = 0; i < 200; i++) {
                System.gc();
                Thread.yield();
            }
            done.set(true);
        });
        collector.start();
        boolean same = true;
        while (!done.get()) {
            Object fresh = movable(0);
            for (int i = 0; i < 1000; i++) same &= afterJump(fresh);
        }
        System.out.println("after a jump: " + same);
    }
}
