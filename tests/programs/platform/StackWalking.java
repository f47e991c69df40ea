// StackWalker reports the program's frames and callers, and leaves out reflection and lambda plumbing.
// gc-stress: yes
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.stream.Stream;

public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Client {
        static Class<?> ask() { return caller(); }
        Client(long unused, String[] alsoUnused) { print(); }
    }

    static Class<?> caller() { return WALKER.getCallerClass(); }

    public static void print() {
        List<StackFrame> frames = WALKER.walk(Stream::toList);
        for (StackFrame f : frames) {
            String name = f.getMethodName().startsWith("lambda$") ? "lambda" : f.getMethodName();
            System.out.println("  " + f.getDeclaringClass().getSimpleName() + "." + name + f.getDescriptor()
                + " " + f.getFileName() + ":" + f.getLineNumber());
        }
    }

    static long depth(int more) { return more > 0 ? depth(more - 1) : WALKER.walk(Stream::count); }

    public static void main(String[] args) throws Exception {
        System.out.println("constructor");
        new Client(1, args);
        System.out.println("lambda");
        Runnable action = () -> print();
        action.run();
        System.out.println("reflection");
        StackWalking.class.getMethod("print").invoke(null);
        System.out.println(Client.ask().getName() + " " + caller().getName() + " " + depth(0) + " " + depth(700));
    }
}
