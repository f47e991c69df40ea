package demo;

/** Prints which classes have assertions enabled, before and after the class loader takes over the directives. */
public class Asserts {
    static class Nested {}

    static void show() {
        for (Class<?> type : new Class<?>[] {Asserts.class, Nested.class, String.class, java.util.List.class}) {
            System.out.println(type.desiredAssertionStatus());
        }
    }

    public static void main(String[] arguments) {
        show();
        Asserts.class.getClassLoader().setClassAssertionStatus("unrelated.Name", true);
        show();
    }
}
