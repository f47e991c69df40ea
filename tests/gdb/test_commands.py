"""Each command, on a live bobbin-debug."""

import re

from tests import support
from tests.gdb.driver import PROGRAMS
from tests.gdb.tour import TourTest


class Commands(TourTest):
    def test_breakpoints_are_ordinary_breakpoints(self):
        output = self.check("""
            $ build/bobbin-gdb -- -cp classes Tour
            (gdb) java-break Tour.Late.twice
            (gdb) java-break Tour.java:@loop if $java("i") >= 1
            (gdb) java-break Tour.mix
            (gdb) java-break Tour.java:1
            (gdb) java-break Tour.choose
            (gdb) java-catch RuntimeException
            (gdb) run
            Thread 1 "main" hit Java breakpoint 1, Tour$Late.twice(Tour.java:@twice)
            @twice return 2 * x; // twice
            (gdb) continue
            Thread 1 "main" hit Java breakpoint 2, Tour.main(Tour.java:@loop)
            (gdb) java-print i
            i = 1
            (gdb) condition 2 $java("total") > 11
            (gdb) continue
            (gdb) java-print i
            i = 4
            (gdb) info breakpoints
            stop only if $java_at("Tour.java:@loop") && ($java("total") > 11)
            breakpoint already hit 2 times
            (gdb) disable 3
            (gdb) delete 5
            (gdb) continue
            Thread 1 "main" threw java.lang.NullPointerException@...
            Java catchpoint 6, Tour.sizeOf(Tour.java:@trap)
            (gdb) java-next 2
            @caught ...
            (gdb) delete 1 2 6
            (gdb) continue
            total 18
            Java breakpoint 4 at Tour.java:1 was never reached.
            (gdb) java-tbreak Tour.java:@loop
            (gdb) ignore 7 2
            (gdb) run
            (gdb) java-print i
            i = 2
            (gdb) continue
            total 18
        """)
        self.assertNotIn("SIGSEGV", output)

    def test_stepping(self):
        self.check("""
            $ build/bobbin-gdb -- -cp classes Tour
            (gdb) break op_monitorenter
            (gdb) break op_imul if $java_started()
            (gdb) java-start
            Thread 1 "main" hit Java breakpoint 3, Tour.main(Tour.java:@first)
            (gdb) disable
            (gdb) java-next 2
            @call ...
            (gdb) java-step
            Tour$Late.twice(Tour.java:@twice)
            (gdb) java-stepi 2
            0: iconst_2
                before: []
                after:  [2]
            1: iload_0
                before: [2]
                after:  [2, 4]
            (gdb) enable 2
            (gdb) java-next
            ... Breakpoint 2, op_imul ...
            (gdb) delete 2
            (gdb) java-finish
            Tour.main(Tour.java:@call)
            Value returned: 8
            (gdb) java-next 4
            @loop ...
            (gdb) java-tbreak Tour.mix
            (gdb) continue
            (gdb) java-stepi 4
            ... ladd
                before: [1099511627776, 120]
                after:  [1099511627896]
            (gdb) java-tbreak Tour.java:@native
            (gdb) java-up
            (gdb) java-next
            ... choose(tour.new Inner().size());
            (gdb) continue
            (gdb) java-step
            java.lang.System.nanoTime(Native Method)
            #0 ... runtime-lib/...
            (gdb) java-step
            Tour.main(Tour.java:@native)
        """)

    def test_looking_at_frames(self):
        self.check(r"""
            $ build/bobbin-gdb -- -cp classes Tour
            (gdb) java-break Tour.mix
            (gdb) java-break Inner.size
            (gdb) java-break choose
            (gdb) run
            (gdb) java-locals
            this = Tour@...
            wide = 1099511627776
            real = 2.5
            letter = 'x'
            flag = true
            small = 0.1
            (gdb) java-print this
            this = Tour@... {label = "té世\n", numbers = int[3]@..., next = ..., colour = GREEN, boxed = (Integer) 42}
            (gdb) java-print next.numbers
            next.numbers = int[3]@... {10, 20, 30}
            (gdb) java-print numbers.length
            numbers.length = 3
            (gdb) java-print counter
            counter = 7
            (gdb) java-print java.lang.Integer.MIN_VALUE
            java.lang.Integer.MIN_VALUE = -2147483648
            (gdb) java-print numbers[counter]
            Index 7 is out of bounds for length 3.
            (gdb) java-print nothing
            No variable, field or static of a loaded class is called nothing. Try "java-locals".
            (gdb) java-print label.length()
            java.lang.String has no field length.
            (gdb) java-print wide + 1
            Cannot read the expression at "+". It may have names, .fields and [indices].
            (gdb) java-up
            #1 Tour.main(Tour.java:...)
            (gdb) java-print tour.numbers[2]
            tour.numbers[2] = 30
            (gdb) java-up
            There is no Java frame 2.
            (gdb) java-down
            #0 Tour.mix(Tour.java:@mix)
            (gdb) java-frame 1
            (gdb) java-list @first
            @first Tour tour = new Tour(); // first
            (gdb) java-bt -full
            #0 Tour.mix(Tour.java:@mix)
                real = 2.5
            #1 Tour.main(Tour.java:...)
                total = 18
            (gdb) print self->frame[0].ref->class->methods
            $1 = ... <Tour.<init>()V>
            (gdb) print self->frame[0].ref->class->fields
            $2 = ... <Tour.counter>
            (gdb) print self->frame[0].ref->class
            $3 = ... <Tour>
            (gdb) print self->frame[0].ref->lock
            $4 = 0x00000000 (never locked)
            (gdb) print self->object
            $5 = ... <java.lang.Thread "main">
            (gdb) print (Object *)8
            $6 = (Object *) 0x8
            (gdb) continue
            (gdb) java-print numbers[0]
            numbers[0] = 10
            (gdb) java-list
            => @inner return numbers.length; // inner
            (gdb) continue
            (gdb) java-disassemble
            Tour.choose(I)I
            => @choose 0 op_move iload_0
            1 op_...switch tableswitch 1: 28, 2: 37, 3: 37, default: 39
            ... 28 op_iadd_constant iinc 0, 1000
            40 op_lookupswitch lookupswitch -9: 68, 900: 68, default: 76
            70 op_link multianewarray [[I
            (gdb) complete java-print ke
            java-print key
            (gdb) complete java-print Tour.cou
            java-print Tour.counter
            (gdb) complete java-break Tour.cr
            java-break Tour.crowd
            (gdb) complete java-catch NullPointerE
            java-catch NullPointerException
            (gdb) complete java-bt ma
            java-bt main
        """)

    def test_threads_and_monitors_on_each_jdk(self):
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk.release):
                self.check("""
                    $ build/bobbin-gdb -- -cp classes Tour
                    (gdb) java-break Tour.java:@crowded
                    (gdb) run
                    (gdb) java-threads
                    * 1 "main" RUNNABLE unsafe no no
                    ... "rival" BLOCKED ... no no monitor of java.lang.Object@..., held by "main"
                    ... "listener" WAITING ... no no notify on java.lang.Object@...
                    ... "parker" WAITING ... park on java.util.concurrent.locks.ReentrantLock$..., held by "main"
                    (gdb) java-monitors
                    entry queue: "rival"
                    Tour@...
                    lock word: 0x00000081 (reserved for "main", held by "main")
                    (gdb) java-thread listener
                    #0 java.lang.Object.wait...(Native Method)
                    (gdb) java-bt all
                    Thread 1 "main" RUNNABLE
                    #0 Tour.crowd(Tour.java:@crowded)
                    Thread ... "listener" WAITING
                    #... Tour.listen(Tour.java:...)
                    (gdb) java-bt nobody
                    No Java thread is called nobody. "java-threads" lists them; for a fiber, try "java-fibers".
                """, jdk)

    def test_virtual_threads(self):
        if 25 not in support.installed_jdks():
            self.skipTest("needs JDK 25")
        jdk = support.find_jdk("25")
        self.check(f"""
            $ build/bobbin-gdb -- -cp {support.compile_java([PROGRAMS / "Virtual.java"], jdk)} Virtual
            (gdb) java-break Virtual.look
            (gdb) java-break Virtual.hop
            (gdb) run
            (gdb) java-fibers
            Id Name State Carrier At Waits for
            ... "holder" PARKED - Virtual.hold(Virtual.java:...)
            ... "rival" BLOCKED - Virtual.hold(Virtual.java:...) monitor of Virtual.class, held by fiber ... "holder"
            (gdb) java-fibers holder
            #... Virtual.hold(Virtual.java:...)
                number = 1
            (gdb) java-monitors
            entry queue: fiber ... "rival"
            (gdb) set print elements 1
            (gdb) java-fibers
            ... and 1 more. "set print elements" raises the limit.
            (gdb) continue
            (gdb) java-next 2
            (gdb) java-locals
            hops = 1
        """, jdk)

    def test_a_breakpoint_for_a_thread_that_has_yet_to_start(self):
        self.check("""
            $ build/bobbin-gdb -- -cp classes Tour
            (gdb) java-break Tour.mix thread "no such thread"
            (gdb) condition 1 1 == 1
            (gdb) java-tbreak Tour.listen thread listener
            (gdb) run
            Thread ... "listener" hit Java breakpoint 2, Tour.listen(Tour.java:...)
            (gdb) continue
            Java breakpoint 1 at Tour.mix was never reached.
        """)

    def test_without_debug_information_locals_show_by_number(self):
        javac = [support.default_jdk().home / "bin/javac", *("-J" + flag for flag in support.SHORT_RUN_FLAGS)]
        support.run([*javac, "-d", "bare", "Tour.java"], cwd=self.folder)
        (self.folder / "away").mkdir()
        (self.folder / "Tour.java").rename(self.folder / "away/Tour.java")
        self.check("""
            $ build/bobbin-gdb -- -cp bare Tour
            (gdb) java-break Tour.mix
            (gdb) run
            (gdb) java-next
            (gdb) java-locals
            this = Tour@...
            v1 = 1099511627776
            v3 = 2.5
            v8 = 1099511627896
            (Locals are shown by number. Compile with javac -g to see their names.)
            (gdb) java-print v5
            v5 = 'x'
            (gdb) java-list
            Cannot find Tour.java. Use "set java-source-path FOLDER".
            (gdb) set java-source-path away
            (gdb) java-list
            => ... return sum;
        """)

    def test_every_command_has_help_and_is_in_the_manual(self):
        overview = self.check("""
            $ build/bobbin-gdb -- -cp classes Tour
            (gdb) java-bt
            The VM is not running. "java-start" runs it up to main.
            (gdb) java-break Tour.java
            "Tour.java" is not a Java location. Write File.java:LINE or Class.method.
            (gdb) help java-break
            Usage: java-break ...
            (gdb) help java
        """)
        names = re.findall(r"^(java-\S+) +[A-Z]", overview, re.M)
        self.assertGreaterEqual(len(names), 20)
        for name in names:
            self.assertIn(f"`{name}", (support.ROOT / "docs/gdb.md").read_text())
