/** Each thread has its own value of a ThreadLocal. An inheritable one starts as a copy of the parent's. */
public class ThreadLocals {
    static final ThreadLocal<String> own = ThreadLocal.withInitial(() -> "unset");
    static final ThreadLocal<String> inherited = new InheritableThreadLocal<>();

    static void showAndChange() {
        String name = Thread.currentThread().getName();
        System.out.println(name + ": own " + own.get() + ", inherited " + inherited.get());
        own.set(name + "'s");
        inherited.set(name + "'s");
    }

    public static void main(String[] args) throws InterruptedException {
        showAndChange();
        Thread child = new Thread(ThreadLocals::showAndChange, "child");
        child.start();
        child.join();
        showAndChange();
    }
}
