/** Hangs: shutdown waits for the hook, and the hook's exit waits for that shutdown to end. Bobbin says so. */
public class ExitFromHook {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.exit(1), "hook"));
        System.exit(0);
    }
}
