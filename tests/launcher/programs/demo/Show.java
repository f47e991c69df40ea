package demo;

/** Prints what the launcher gave it: its arguments, and the system property behind each one that starts with "?". */
public class Show {
    public static void main(String[] arguments) {
        for (String argument : arguments) {
            System.out.println("[" + (argument.startsWith("?") ? System.getProperty(argument.substring(1)) : argument) + "]");
        }
    }
}
