/** One thread: calls, a loop that starts at a method's first bytecode, a lock, an exception and a null trap. */
public class Calls {
    int balance;

    static int add(int left, int right) {
        return left + right;
    }

    static long countDown(long steps) {
        while (steps > 0)
            steps--;
        return steps;
    }

    synchronized boolean deposit(String who, double share, int amount) {
        balance += amount;
        return true;
    }

    static int balanceOf(Calls account) {
        return account.balance;
    }

    public static void main(String[] args) {
        Calls account = new Calls();
        countDown(add(1, 2));
        account.deposit("Ann", 0.5, 7);
        System.gc();
        account.deposit("Bo", 1.5, 8);
        balanceOf(account);
        for (int i = 0; i < 3; i++) {
            try {
                balanceOf(null);
            } catch (NullPointerException expected) {
                System.out.println("caught");
            }
        }
        System.exit(3);
    }
}
