/** A priority scheduler with message passing: producers, routers, workers and devices exchange packets. */
class Scheduler {
    enum State { READY, WAITING, SLEEPING }

    static final class Packet {
        Packet next;
        Task sender;
        int kind;
        final int[] payload = new int[4];
    }

    static final class Mailbox {
        private Packet first, last;

        boolean isEmpty() { return first == null; }

        void put(Packet packet) {
            packet.next = null;
            if (last == null) first = packet;
            else last.next = packet;
            last = packet;
        }

        Packet take() {
            Packet packet = first;
            first = packet.next;
            if (first == null) last = null;
            return packet;
        }
    }

    abstract class Task {
        final Mailbox mailbox = new Mailbox();
        final int priority;
        State state = State.WAITING;
        Task nextInQueue;
        long wakeTime;
        int handled;

        Task(int priority) { this.priority = priority; }

        abstract void handle(Packet packet);

        void send(Task receiver, Packet packet) {
            packet.sender = this;
            receiver.mailbox.put(packet);
            if (receiver.state == State.WAITING) makeReady(receiver);
        }

        void sleep(int ticks) {
            state = State.SLEEPING;
            wakeTime = now + ticks;
        }
    }

    final class Producer extends Task {
        private final Task router;
        private int seed;

        Producer(Task router, int seed) {
            super(0);
            this.router = router;
            this.seed = seed;
        }

        @Override
        void handle(Packet packet) {
            for (int i = 0; i < packet.payload.length; i++) {
                seed = (seed & 1) == 0 ? seed >> 1 : (seed >> 1) ^ 0xD008;
                packet.payload[i] = seed;
            }
            packet.kind = seed & 3;
            send(router, packet);
        }
    }

    final class Router extends Task {
        private final Task[] routes;

        Router(Task... routes) {
            super(2);
            this.routes = routes;
        }

        @Override
        void handle(Packet packet) { send(routes[packet.kind % routes.length], packet); }
    }

    final class Worker extends Task {
        private final Task device;

        Worker(Task device) {
            super(1);
            this.device = device;
        }

        @Override
        void handle(Packet packet) {
            int[] words = packet.payload;
            for (int i = 1; i < words.length; i++) words[i] += words[i - 1] * 3;
            send(device, packet);
        }
    }

    final class Device extends Task {
        Task[] producers;
        private int turn;

        Device() { super(3); }

        @Override
        void handle(Packet packet) {
            digest = digest * 31 + packet.payload[3] + packet.sender.priority;
            if (++turn == producers.length) turn = 0;
            send(producers[turn], packet);
            if (packet.kind == 0) sleep(3 + turn);
        }
    }

    private final Task[] heads = new Task[4], tails = new Task[4];
    private Task sleepers;
    private long now, digest;

    void makeReady(Task task) {
        int level = task.priority;
        task.state = State.READY;
        task.nextInQueue = null;
        if (heads[level] == null) heads[level] = task;
        else tails[level].nextInQueue = task;
        tails[level] = task;
    }

    private Task pickNext() {
        for (int level = heads.length - 1; level >= 0; level--) {
            Task task = heads[level];
            if (task != null) {
                heads[level] = task.nextInQueue;
                return task;
            }
        }
        return null;
    }

    private void addSleeper(Task task) {
        Task before = null, after = sleepers;
        while (after != null && after.wakeTime <= task.wakeTime) {
            before = after;
            after = after.nextInQueue;
        }
        task.nextInQueue = after;
        if (before == null) sleepers = task;
        else before.nextInQueue = task;
    }

    private void requeue(Task task) {
        if (task.mailbox.isEmpty()) task.state = State.WAITING;
        else makeReady(task);
    }

    private void tick() {
        now++;
        while (sleepers != null && sleepers.wakeTime <= now) {
            Task woken = sleepers;
            sleepers = woken.nextInQueue;
            requeue(woken);
        }
        Task task = pickNext();
        if (task == null) return;
        task.handle(task.mailbox.take());
        task.handled++;
        if (task.state == State.SLEEPING) addSleeper(task);
        else requeue(task);
    }

    private long simulate(int ticks) {
        Device disk = new Device(), network = new Device();
        Router router = new Router(new Worker(disk), new Worker(network), new Worker(disk));
        Task[] producers = {new Producer(router, 1), new Producer(router, 77), new Producer(router, 4242)};
        disk.producers = network.producers = producers;
        for (int i = 0; i < 12; i++) router.send(producers[i % producers.length], new Packet());
        while (now < ticks) tick();
        return digest + disk.handled * 1000L + network.handled;
    }

    // rounds: 38
    static long scheduler() { return new Scheduler().simulate(50_000); }
}
