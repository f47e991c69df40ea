/** Array-bound number work: elimination, a heat equation, edit distance and long multiplication. */
class Numerics {
    /** Solves an augmented matrix in place, with partial pivoting. */
    static double[] solve(double[][] rows) {
        int size = rows.length;
        for (int column = 0; column < size; column++) {
            int pivot = column;
            for (int row = column + 1; row < size; row++)
                if (Math.abs(rows[row][column]) > Math.abs(rows[pivot][column])) pivot = row;
            double[] top = rows[pivot];
            rows[pivot] = rows[column];
            rows[column] = top;
            for (int row = column + 1; row < size; row++) {
                double factor = rows[row][column] / top[column];
                for (int i = column; i <= size; i++) rows[row][i] -= factor * top[i];
            }
        }
        double[] answer = new double[size];
        for (int row = size - 1; row >= 0; row--) {
            double rest = rows[row][size];
            for (int i = row + 1; i < size; i++) rest -= rows[row][i] * answer[i];
            answer[row] = rest / rows[row][row];
        }
        return answer;
    }

    static float diffuse(int size, int steps) {
        float[][] now = new float[size][size], next = new float[size][size];
        for (int i = 0; i < size; i++) now[0][i] = next[0][i] = 100;
        for (int step = 0; step < steps; step++) {
            for (int y = 1; y < size - 1; y++)
                for (int x = 1; x < size - 1; x++)
                    next[y][x] = 0.25f * (now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1]);
            float[][] old = now;
            now = next;
            next = old;
        }
        return now[3][size / 2];
    }

    static int editDistance(char[] a, char[] b) {
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) cost[i][j] = i + j;
                else if (a[i - 1] == b[j - 1]) cost[i][j] = cost[i - 1][j - 1];
                else cost[i][j] = 1 + Math.min(cost[i - 1][j - 1], Math.min(cost[i - 1][j], cost[i][j - 1]));
            }
        }
        return cost[a.length][b.length];
    }

    static long factorialDigest(int n) {
        final int base = 1_000_000_000;
        int[] digits = new int[n];
        digits[0] = 1;
        int used = 1;
        for (int factor = 2; factor <= n; factor++) {
            long carry = 0;
            for (int i = 0; i < used; i++) {
                carry += (long) digits[i] * factor;
                digits[i] = (int) (carry % base);
                carry /= base;
            }
            if (carry > 0) digits[used++] = (int) carry;
        }
        long digest = 0;
        for (int i = 0; i < used; i++) digest = digest * 31 + digits[i];
        return digest;
    }

    private static final char[] BEFORE = Dice.prose(50).toCharArray(), AFTER = Dice.prose(51).toCharArray();

    // rounds: 39
    static long numerics() {
        Dice dice = new Dice(11);
        double[][] matrix = new double[70][71];
        for (double[] row : matrix)
            for (int i = 0; i < row.length; i++) row[i] = dice.fraction() - 0.5;
        return (long) (solve(matrix)[0] * 1e9) + (long) (diffuse(40, 50) * 1e4) + editDistance(BEFORE, AFTER)
            + factorialDigest(800);
    }
}
