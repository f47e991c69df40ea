// Handlers, finally blocks and try-with-resources run in the right order, and System.exit sets the status.
// gc-stress: yes
public class ExceptionsAndFinally {
    static class Resource implements AutoCloseable {
        final String name;
        Resource(String name) { this.name = name; System.out.println("open " + name); }
        @Override public void close() { throw new IllegalStateException("close " + name); }
    }

    static void fail(String message) throws Exception { throw new Exception(message); }

    static int keepsFirstValue() {
        int value = 1;
        try { return value; } finally { value = 2; }
    }

    @SuppressWarnings("finally")
    static int swallows() {
        try { throw new Error("lost"); } finally { return 3; }
    }

    static void unwind(int depth) {
        try {
            if (depth == 0) throw new UnsupportedOperationException("bottom");
            unwind(depth - 1);
        } catch (IllegalArgumentException e) {
            System.out.println("wrong handler");
        } finally {
            System.out.println("leave " + depth);
        }
    }

    public static void main(String[] args) {
        System.out.println(keepsFirstValue() + " " + swallows());
        try {
            unwind(2);
        } catch (ArithmeticException | UnsupportedOperationException e) {
            System.out.println(e);
        }
        try {
            fail("outer");
        } catch (Exception first) {
            try {
                System.out.println("handling " + first.getMessage());
                fail("inner");
            } catch (Exception second) {
                System.out.println("handling " + second.getMessage() + " after " + first.getMessage());
            }
        }
        for (int i = 0; i < 4; i++) {
            try {
                if (i == 0) continue;
                if (i == 2) break;
                System.out.println("body " + i);
            } finally {
                System.out.println("finally " + i);
            }
        }
        try (Resource a = new Resource("a"); Resource none = null; Resource b = new Resource("b")) {
            fail("body");
        } catch (Exception e) {
            System.out.println(e + " suppresses " + java.util.Arrays.toString(e.getSuppressed()));
        }
        try {
            System.exit(7);
        } finally {
            System.out.println("never printed");
        }
    }
}
