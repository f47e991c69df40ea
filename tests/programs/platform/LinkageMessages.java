// Classes that changed after they were compiled, and loaders that disagree, fail with HotSpot's messages.
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

public class LinkageMessages extends ClassLoader {
    public static class Token {}
    public interface Wide extends Runnable {}
    public interface Slim extends Runnable {}

    public static class Base {
        public static Token shared = new Token();
        public static int count;
        public int total;
        public static void give(Token token) {}
        public void take(Token token) {}
    }

    public static class Derived extends Base {}
    public static class Caller { static { Base.give(new Token()); } }
    public static class LateLoader { static { Base.give(null); new Token(); } }
    public static class Reader { static { new Token(); Object token = Base.shared; } }
    public static class Overrider extends Base { public void take(Token token) {} static { new Token(); } }
    public static class Counter { static { Derived.count++; } }
    public static class Narrowed implements Wide { public void run() {} }
    public static class Runner { static { ((Wide) new Narrowed()).run(); } }

    final List<String> own;
    final String from, to;

    /** Defines the nested classes in `own` itself, with the text `from` replaced in the last of them. */
    LinkageMessages(List<String> own, String from, String to) {
        super("child", getSystemClassLoader());
        this.own = own;
        this.from = from;
        this.to = to;
    }

    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        int position = own.indexOf(name.substring(name.indexOf('$') + 1));
        if (position < 0) return super.loadClass(name, resolve);
        try (var file = getResourceAsStream(name + ".class")) {
            String text = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
            if (position == own.size() - 1) text = text.replace(from, to);
            return defineClass(name, text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    static void initialize(String from, String to, String... own) throws Exception {
        try {
            Class.forName("LinkageMessages$" + own[0], true, new LinkageMessages(List.of(own), from, to));
            System.out.println(own[0] + " linked");
        } catch (LinkageError e) {
            System.out.println(e.toString().replaceAll(" @\\w+", ""));
        }
    }

    public static void main(String[] arguments) throws Exception {
        Base.give(null);
        for (String name : List.of("Caller", "LateLoader", "Reader", "Overrider")) initialize("", "", name, "Token");
        initialize("count", "ghost", "Counter");
        initialize("count", "total", "Counter");
        initialize("$Wide", "$Slim", "Runner", "Narrowed");
    }
}
