// A hook that calls System.exit waits for the shutdown that waits for it, and the report says so.
// bobbin: only
// bobbin-flags: --on-deadlock=halt
// stderr: "main" waits in join for the end of "quitter"
// stderr: "quitter" called exit, and waits for the shutdown begun by "main"
public class HangInHookIsReported {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.exit(2), "quitter"));
        System.exit(1);
    }
}
