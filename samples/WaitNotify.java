/** A one-place mailbox. wait gives up the monitor; the loop around it tests the condition again after each wakeup. */
public class WaitNotify {
    private String letter;

    synchronized void put(String text) throws InterruptedException {
        while (letter != null) wait();
        letter = text;
        notifyAll();
    }

    synchronized String take() throws InterruptedException {
        while (letter == null) wait();
        String text = letter;
        letter = null;
        notifyAll();
        return text;
    }

    public static void main(String[] args) throws InterruptedException {
        WaitNotify mailbox = new WaitNotify();
        Thread reader = new Thread(() -> {
            try {
                for (int i = 0; i < 3; i++) System.out.println("reader: " + mailbox.take());
            } catch (InterruptedException e) {
                System.out.println("reader: interrupted");
            }
        }, "reader");
        reader.start();
        while (reader.getState() != Thread.State.WAITING) Thread.yield();
        for (String text : new String[] {"one", "two", "three"}) mailbox.put(text);
    }
}
