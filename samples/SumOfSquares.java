/** A method that is small enough to follow from its class file to the dispatch loop. */
public class SumOfSquares {
    static int sumOfSquares(int limit) {
        int sum = 0;
        for (int i = 1; i <= limit; i++) {
            sum += i * i;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(sumOfSquares(3));
    }
}
