// Classes initialise lazily, once, superclass first, and stay unusable after a failed initialiser.
// gc-stress: yes
public class ClassInitOrder {
    static int early = note("main class", 17);

    static int note(String what, int value) {
        System.out.println("  init " + what);
        return value;
    }

    interface WithDefault { int A = note("WithDefault", 1); default void run() { } }
    interface WithoutDefault { int B = note("WithoutDefault", 2); }
    static class Parent {
        static int inherited = note("Parent", 3);
        int field = note("Parent field", 0);
        Parent() { note("Parent constructor", 0); }
    }
    static class Child extends Parent implements WithDefault, WithoutDefault {
        static final String CONSTANT = "constant";
        static { note("Child", 0); }
        { note("Child block", 0); }
        Child() { note("Child constructor", 0); }
    }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }
    static class ByName { static { note("ByName", 0); } }
    static class Broken { static int value = 1 / note("Broken", 0); }

    public static void main(String[] args) throws Exception {
        System.out.println("early " + early);
        System.out.println(Child.CONSTANT + " " + new Child[2].length + " " + Child.class.getName());
        System.out.println("inherited " + Child.inherited);
        new Child();
        new Child();
        System.out.println("interface field " + Child.B);
        System.out.println("cycle " + Ping.value + " " + Pong.value);
        Class.forName("ClassInitOrder$ByName", false, ClassInitOrder.class.getClassLoader());
        System.out.println("loaded only");
        Class.forName("ClassInitOrder$ByName");
        try {
            System.out.println(Broken.value);
        } catch (ExceptionInInitializerError e) {
            System.out.println(e.getClass().getName() + " caused by " + e.getCause());
        }
        try {
            System.out.println(Broken.value);
        } catch (LinkageError e) {
            System.out.println(e.getClass().getName());
        }
    }
}
