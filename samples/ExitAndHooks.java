/** System.exit runs the hooks but no finally block, and it is too late by then to add a hook. */
public class ExitAndHooks {
    static void hook() {
        System.out.println("hook: running");
        try {
            Runtime.getRuntime().addShutdownHook(new Thread());
        } catch (IllegalStateException e) {
            System.out.println("hook: " + e.getMessage());
        }
    }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(ExitAndHooks::hook, "hook"));
        try {
            System.out.println("main: exit(3)");
            System.exit(3);
        } finally {
            System.out.println("never printed");
        }
    }
}
