// Stack traces carry method names and line numbers, and an uncaught exception ends the program with status 1.
// gc-stress: yes
public class StackTraces {
    static class Widget {
        Widget(int size) {
            check(size);
        }

        static void check(int size) {
            if (size < 0) throw new IllegalArgumentException("size " + size);
        }
    }

    static class Table {
        static final Throwable CREATED = new Throwable("made in an initialiser");
    }

    static class Quiet extends RuntimeException {
        Quiet() { super("no trace", null, false, false); }
    }

    static int countDown(int n) {
        return n == 0 ? 10 / n
            : countDown(n - 1);
    }

    static void wrap() {
        try {
            new Widget(-1);
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException("wrapped", e);
        }
    }

    public static void main(String[] args) {
        try {
            countDown(2);
        } catch (ArithmeticException e) {
            e.printStackTrace(System.out);
        }
        try {
            wrap();
        } catch (IllegalStateException e) {
            e.addSuppressed(new Quiet());
            e.printStackTrace(System.out);
        }
        Table.CREATED.printStackTrace(System.out);
        StackTraceElement top = Table.CREATED.fillInStackTrace().getStackTrace()[0];
        System.out.println(top.getClassName() + " " + top.getMethodName() + " " + top.getFileName()
            + " " + top.getLineNumber() + " " + top.isNativeMethod() + " " + top.getModuleName());
        wrap();
        System.out.println("never printed");
    }
}
