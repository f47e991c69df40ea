import java.util.concurrent.Executors;

/** Creating and switching virtual threads. A case named like one in Platform does the same work. */
class Virtual {
    // rounds: 33
    static long virtualStartJoin() throws InterruptedException {
        return Platform.startAndJoin(Thread.ofVirtual(), 10, 200);
    }

    // rounds: 78
    static long virtualParkUnpark() throws InterruptedException {
        Platform game = new Platform();
        return game.playBoth(Thread.ofVirtual(), game::alternateByParking);
    }

    // rounds: 49
    static long virtualBlockingQueue() throws InterruptedException {
        return Platform.passThroughQueue(Thread.ofVirtual());
    }

    // rounds: 35
    static long virtualExecutor() throws Exception {
        return Platform.sumOfTasks(Executors.newVirtualThreadPerTaskExecutor());
    }

    static int yieldAtDepth(int depth) {
        if (depth > 0) return yieldAtDepth(depth - 1) + 1;
        Thread.yield();
        return 0;
    }

    // rounds: 47
    static long virtualYield() throws InterruptedException {
        long[] totals = new long[2];
        new Platform().playBoth(Thread.ofVirtual(), side -> {
            for (int i = 0; i < 2000; i++) totals[side] += yieldAtDepth(i % 10);
        });
        return totals[0] + totals[1];
    }
}
