import java.util.Arrays;

/** Long literals of every type, which the translator turns into one copy, and those that it must leave in part. */
public class ArrayLiterals {
    static int[] fresh() {
        return new int[] {1, -1, 127, 128, 32768, Integer.MIN_VALUE, 0, 7, 8};
    }

    static int[] mixed(int x) {
        return new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, x > 0 ? 9 : -9, 10, 100 / x, 12};
    }

    public static void main(String[] args) {
        System.out.println(Arrays.toString(new boolean[] {true, false, true, true, false, false, true, false, true}));
        System.out.println(Arrays.toString(new byte[] {-128, 127, 0, 1, 2, 3, 4, 5, -1}));
        System.out.println(Arrays.toString(new short[] {-32768, 32767, 0, 1, 2, 3, 4, 5, -1}));
        System.out.println(new String(new char[] {'a', 'b', '\uffff', 'd', 'e', 'f', 'g', 'h', 'i'}).hashCode());
        System.out.println(Arrays.toString(new long[] {0, 1, -1, 1L << 40, Long.MIN_VALUE, 5, 6, 7, 8}));
        System.out.println(Arrays.toString(new float[] {0, 1, 2, -0f, Float.NaN, 0.5f, 6, 7, 8}));
        System.out.println(Arrays.toString(new double[] {0, 1, 2, -0.0, Double.NaN, 0.25, 6, 7, 8}));
        fresh()[0] = 99;
        System.out.println(Arrays.toString(fresh()));
        System.out.println(Arrays.toString(mixed(5)) + Arrays.toString(mixed(-5)));
        try {
            mixed(0);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
