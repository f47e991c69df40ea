/** Each way in which a run can fail, as the first argument picks. */
class Failures extends Threads {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "handled" -> {
                Thread.setDefaultUncaughtExceptionHandler((thread, exception) -> {});
                start(() -> check(false));
            }
            case "hang" -> new java.util.concurrent.CountDownLatch(1).await();
            case "read" -> java.nio.channels.Pipe.open().source().read(java.nio.ByteBuffer.allocate(1));
            case "spin" -> {
                while (true) {
                    continue;
                }
            }
            case "yield" -> {
                while (true) {
                    Thread.yield();
                }
            }
            default -> throw new IllegalArgumentException(String.join("|", args));
        }
    }
}
