import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.nio.file.Files;
import java.util.*;
import org.junit.*;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.*;
import org.junit.runner.notification.*;
import org.junit.runners.*;

/** Runs JUnit 4 over passing, failing, ignored, timed and parameterised tests, and prints each event. */
public class JUnitTour extends RunListener {
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class Stacks {
        @Rule public final TemporaryFolder folder = new TemporaryFolder();
        private final Deque<String> stack = new ArrayDeque<>();

        @BeforeClass public static void announce() { System.out.println("before class"); }

        @Before public void fill() { stack.push("bottom"); }

        @After public void report() { System.out.println("left " + stack); }

        @Test public void holdsWhatWasPushed() { assertThat(stack, hasItem("bottom")); }

        @Test(expected = NoSuchElementException.class)
        public void refusesASecondPop() { stack.push(stack.pop() + stack.pop()); }

        @Test public void failsWithAComparison() { assertEquals("button", stack.peek()); }

        @Test public void assumesTooMuch() { Assume.assumeTrue(stack.isEmpty()); }

        @Ignore @Test public void isIgnored() { fail(); }

        @Test public void savesToAFile() throws Exception {
            assertEquals(List.of("bottom"), Files.readAllLines(Files.write(folder.newFile().toPath(), stack)));
        }
    }

    public static class Sleeper {
        @Test(timeout = 20)
        public void isInterruptedWhenTimeIsUp() throws InterruptedException { Thread.sleep(Long.MAX_VALUE); }
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter(0) public int root;
        @Parameterized.Parameter(1) public long square;

        @Parameterized.Parameters(name = "{0}")
        public static Object[][] cases() { return new Object[][] {{0, 0L}, {-3, 9L}, {70_000, 4_900_000_000L}}; }

        @Test public void multiplies() { assertEquals(square, (long) root * root); }
    }

    @Override
    public void testFinished(Description test) { System.out.println("finished " + test); }

    @Override
    public void testFailure(Failure failure) { System.out.println("failed: " + failure.getMessage()); }

    @Override
    public void testAssumptionFailure(Failure failure) { System.out.println("not applicable"); }

    public static void main(String[] args) {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new JUnitTour());
        Result result = junit.run(Stacks.class, Sleeper.class, Squares.class);
        System.out.printf("%d run, %d failed, %d ignored%n",
            result.getRunCount(), result.getFailureCount(), result.getIgnoreCount());
    }
}
