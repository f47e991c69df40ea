// With --finalize-on-exit, live objects are finalized after the hooks, and a non-zero exit from one halts at once.
// bobbin: only
// bobbin-flags: --finalize-on-exit
@SuppressWarnings({"deprecation", "removal"})
public class FinalizeOnExit {
    static class Survivor {
        @Override protected void finalize() {
            System.out.println("finalized, and exits with 6");
            System.exit(6);
        }
    }

    static final Survivor first = new Survivor(), second = new Survivor();

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    }
}
