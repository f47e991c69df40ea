// Virtual, interface, default, private, static and super calls each select the right method.
// gc-stress: yes
import java.util.function.Supplier;

public class Dispatch {
    interface Named {
        default String name() { return "Named"; }
        default Supplier<String> greeter() { return () -> prefix() + name(); }
        private String prefix() { return "hello "; }
        static String kind() { return "interface static"; }
    }
    interface Left extends Named { default String name() { return "Left"; } }
    interface Right extends Named { }
    interface Other { default String name() { return "Other"; } }

    static class Diamond implements Right, Left { }
    static class Both implements Left, Other {
        public String name() { return Left.super.name() + "+" + Other.super.name(); }
    }
    static class Plain { public String name() { return "Plain"; } }
    static class ClassWins extends Plain implements Left { }

    abstract static class Base implements Comparable<Base> {
        String field = "base field";
        Base() { System.out.println("during construction: " + describe()); }
        abstract Object describe();
        private String secret() { return "base secret"; }
        String reveal() { return secret(); }
        String chain() { return "Base"; }
        static String kind() { return "base static"; }
    }
    abstract static class Middle extends Base { }
    static class Derived extends Middle {
        String field = "derived field";
        @Override String describe() { return "field is " + field; }
        String secret() { return "derived secret"; }
        @Override String chain() { return "Derived>" + super.chain(); }
        static String kind() { return "derived static"; }
        @Override public int compareTo(Base other) { return field.compareTo(other.field); }
    }

    public static void main(String[] args) {
        for (Named n : new Named[] {new Diamond(), new Both(), new ClassWins(), new Right() { }}) {
            System.out.println(n.getClass().getName() + ": " + n.name() + ", " + n.greeter().get());
        }
        Derived derived = new Derived();
        Base base = derived;
        Comparable<Base> comparable = base;
        System.out.println(base.describe() + ", " + base.field + ", " + derived.field);
        System.out.println(base.reveal() + ", " + derived.secret() + ", " + base.chain());
        System.out.println(Base.kind() + ", " + Derived.kind() + ", " + Named.kind());
        System.out.println(comparable.compareTo(base) + " " + comparable.equals(derived));
    }
}
