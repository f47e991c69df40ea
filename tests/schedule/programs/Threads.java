/** Starts and joins the threads of the programs here. */
class Threads {
    interface Task {
        void run() throws Exception;
    }

    interface Numbered {
        void run(int number) throws Exception;
    }

    static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    static void together(Task... tasks) throws InterruptedException {
        many(tasks.length, number -> tasks[number].run());
    }

    static void many(int count, Numbered task) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            threads[i] = start(() -> task.run(number));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void check(boolean condition) {
        if (!condition) {
            throw new AssertionError("the bug");
        }
    }
}
