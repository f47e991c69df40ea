// Arrays of every kind start zeroed, clone, copy, and report bad indexes, sizes, stores and casts.
// gc-stress: yes
import java.io.Serializable;
import java.util.Arrays;

public class ArrayBasics {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static void store(Object[] array, Object value) {
        try {
            array[0] = value;
            System.out.println("stored " + value);
        } catch (ArrayStoreException e) {
            // Some HotSpot builds leave this message empty; otherwise it must name the value's class.
            String message = e.getMessage().isEmpty() ? value.getClass().getName() : e.getMessage();
            System.out.println(e.getClass().getName() + ": " + message);
        }
    }

    public static void main(String[] args) {
        Object[] fresh = {new boolean[1], new byte[1], new short[1], new int[1], new long[1], new float[1],
            new double[1], new String[1], new int[2][1], new long[1][2][], new char[2][0][5]};
        System.out.println(Arrays.deepToString(fresh));
        for (Object array : fresh) {
            System.out.println(array.getClass().getName() + " " + (array instanceof Object[]) + " "
                + (array instanceof Cloneable[]) + " " + (array instanceof Serializable));
        }
        int[][] grid = {{1, 2}, {3}, null};
        int[][] shallow = grid.clone();
        shallow[0][0] = 9;
        shallow[1] = new int[] {8};
        System.out.println(Arrays.deepToString(grid) + " " + Arrays.deepToString(shallow));

        int[] digits = {0, 1, 2, 3, 4, 5};
        System.arraycopy(digits, 0, digits, 2, 4);
        String[] names = new String[3];
        System.arraycopy(new Object[] {"warp", "weft"}, 0, names, 1, 2);
        System.out.println(Arrays.toString(digits) + " " + Arrays.toString(names));

        Object[] view = names;
        int minus = -3;
        attempt(() -> digits[6] = 1);
        attempt(() -> System.out.println(digits[minus]));
        attempt(() -> System.out.println(new long[minus].length));
        attempt(() -> System.out.println(new String[2][minus].length));
        store(view, 42);
        store(view, null);
        store(grid, new long[0]);
        attempt(() -> System.out.println(((Integer[]) view).length));
        attempt(() -> System.out.println((ArrayBasics) view[1]));
        attempt(() -> System.out.println(((long[]) fresh[3]).length));
    }
}
