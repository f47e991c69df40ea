/** A group lists its live threads and interrupts them together. */
public class ThreadGroups {
    static void rest() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            // The signal to end.
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ThreadGroup crew = new ThreadGroup("crew");
        Thread[] members = new Thread[3];
        for (int i = 0; i < members.length; i++) {
            members[i] = new Thread(crew, ThreadGroups::rest, "member-" + i);
            members[i].start();
        }
        System.out.println(crew.getName() + " in " + crew.getParent().getName() + ": " + crew.activeCount() + " alive");
        crew.interrupt();
        for (Thread member : members) member.join();
        System.out.println("after one interrupt of the group: " + crew.activeCount() + " alive");
    }
}
