/** The first null here faults, and SIGSEGV becomes the exception. That instruction then checks for itself. */
public class NullTrap {
    int value;

    static int read(NullTrap box) { return box.value; }

    public static void main(String[] args) {
        read(new NullTrap()); // The first run links the instruction, and the linker tests for null itself.
        int caught = 0;
        for (int i = 0; i < 1000; i++) {
            try {
                read(null);
            } catch (NullPointerException e) {
                if (caught++ == 0) System.out.println(e.getMessage());
            }
        }
        System.out.println("caught " + caught);
    }
}
