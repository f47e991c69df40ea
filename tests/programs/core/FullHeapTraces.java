// Each time that a program fills the heap anew, its OutOfMemoryError says where.
// flags: -Xmx8m
public class FullHeapTraces {
    static Object[] chain;

    static void fill() {
        while (true) chain = new Object[] {chain};
    }

    public static void main(String[] arguments) {
        for (int round = 0; round < 2; round++) {
            try {
                fill();
            } catch (OutOfMemoryError e) {
                chain = null;
                System.out.println(e.getMessage() + " in " + e.getStackTrace()[0].getMethodName());
            }
        }
    }
}
