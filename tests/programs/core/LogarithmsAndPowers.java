// Math.log10 gives the nearest double where a rougher method misses it, and whole powers round as whole numbers do.
import java.math.BigInteger;

public class LogarithmsAndPowers {
    public static void main(String[] args) {
        for (double x : new double[] {0, -1, Double.POSITIVE_INFINITY, 1, 1000, 1e22, Math.PI, 11, 40, 43, 52, 0.75})
            System.out.println(Math.log10(x));
        for (int[] pair : new int[][] {{10, 22}, {10, 23}, {-10, 23}, {3, 34}, {7, 19}, {2, 1023}, {10, 309}}) {
            double nearest = BigInteger.valueOf(pair[0]).pow(pair[1]).doubleValue();
            System.out.println(pair[0] + "^" + pair[1] + " " + (Math.pow(pair[0], pair[1]) == nearest));
        }
    }
}
