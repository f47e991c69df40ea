/** A million NullPointerExceptions on a second thread, from five kinds of instruction that have met an object first. */
public class Nulls {
    int field;

    int method(int round) {
        return round + field;
    }

    static void use(int kind, Nulls object, int[] array, RuntimeException exception) {
        switch (kind) {
            case 0 -> object.field = 1;
            case 1 -> array[0] = 1;
            case 2 -> object.method(kind);
            case 3 -> {
                synchronized (object) {}
            }
            default -> throw exception;
        }
    }

    static int countCaught(int rounds, Nulls object, int[] array, RuntimeException exception) {
        int caught = 0;
        for (int round = 0; round < rounds; round++) {
            try {
                use(round % 5, object, array, exception);
            } catch (NullPointerException e) {
                caught++;
            }
        }
        return caught;
    }

    public static void main(String[] args) {
        System.out.println(countCaught(5, new Nulls(), new int[1], new NullPointerException()));
        new Thread(() -> System.out.println(countCaught(1_000_000, null, null, null))).start();
    }
}
