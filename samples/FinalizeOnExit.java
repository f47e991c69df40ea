/** With --finalize-on-exit, finalizers run after the hooks, even those of objects that are still reachable. */
public class FinalizeOnExit {
    static final FinalizeOnExit kept = new FinalizeOnExit();

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() { System.out.println("finalizer"); }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"), "hook"));
        System.out.println("main");
    }
}
