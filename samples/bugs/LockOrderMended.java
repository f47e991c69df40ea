/** Every transfer locks the account with the lower number first. */
public class LockOrderMended {
    static class Account {
        final int number;
        int balance = 100;

        Account(int number) {
            this.number = number;
        }
    }

    static void transfer(Account from, Account to, int amount) {
        synchronized (from.number < to.number ? from : to) {
            synchronized (from.number < to.number ? to : from) {
                from.balance -= amount;
                to.balance += amount;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account one = new Account(1);
        Account two = new Account(2);
        Thread other = new Thread(() -> transfer(one, two, 10), "other");
        other.start();
        transfer(two, one, 20);
        other.join();
        System.out.println(one.balance + " and " + two.balance);
    }
}
