package demo;

/** Main classes that end, or fail to start, in different ways. */
public class Endings {
    public static class Exits {
        public static void main(String[] arguments) {
            System.exit(42);
        }
    }

    public static class Throws {
        public static void main(String[] arguments) {
            throw new IllegalStateException("from main");
        }
    }

    public static class BadInitializer {
        static int value = Integer.parseInt("not a number");

        public static void main(String[] arguments) {}
    }

    public static class Inherits extends Show {
        static {
            System.out.println("subclass initialised");
        }
    }

    public static class InstanceMain {
        void main() {
            System.out.println("instance main");
        }
    }

    public static class PrivateConstructor {
        private PrivateConstructor() {}

        void main(String[] arguments) {}
    }

    public static class TwoMains {
        static void main() {
            System.out.println("static, without arguments");
        }

        void main(String[] arguments) {
            System.out.println("instance, with arguments");
        }
    }

    public static class NoMain {}
}
