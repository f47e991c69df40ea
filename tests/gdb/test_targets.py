"""The extension on the optimised binary, a running VM, a core file, a crash, plain gdb and an installed copy."""

import shutil
import subprocess

from tests import support
from tests.gdb.driver import PROGRAMS
from tests.gdb.tour import TourTest

CROWD = """
    (gdb) java-threads
    ... "rival" BLOCKED ... monitor of java.lang.Object@..., held by "main"
    ... "spinner" RUNNABLE unsafe no no
    (gdb) java-bt -full main spinner
    #... Tour.crowd(Tour.java:...)
        forever = true
    Thread ... "spinner" RUNNABLE
    #... Tour.spin(Tour.java:@spin)
    (gdb) java-monitors Tour.bell
    wait set: "listener"
    (gdb) java-safepoint
    Nobody has asked to stop the world.
"""


class Targets(TourTest):
    def test_optimised_binary(self):
        self.check("""
            $ build/bobbin-gdb --optimized -- -cp classes Tour
            (gdb) java-break Tour.mix
            (gdb) run
            Thread 1 "main" hit Java breakpoint 1, Tour.mix(Tour.java:@mix)
            (gdb) java-print real
            real = 2.5
            (gdb) java-finish
            Value returned: 1099511627896
            (gdb) tbreak op_lookupswitch
            (gdb) continue
            (gdb) java-bt
            #0 Tour.choose(Tour.java:@choose)
            #1 Tour.main(Tour.java:...)
            (gdb) java-locals
            key = 3
            (gdb) java-break Tour.java:@caught
            (gdb) continue
            Thread 1 "main" hit Java breakpoint 3, Tour.main(Tour.java:@caught)
            (gdb) continue
            total 18
        """)

    def test_attaching_and_a_core_file(self):
        command = [support.BOBBIN, "-Xmx16m", "-cp", "classes", "Tour", "forever"]
        with subprocess.Popen(command, cwd=self.folder, env=support.environment(), stdout=subprocess.PIPE) as vm:
            try:
                self.assertIn(b"ready\n", iter(vm.stdout.readline, b""))
                self.check(f"""
                    $ build/bobbin-gdb -p {vm.pid}
                    (gdb) java-break Tour.tick
                    (gdb) continue
                    Thread ... "spinner" hit Java breakpoint 1, Tour.tick(Tour.java:@tick)
                    {CROWD}
                    (gdb) generate-core-file core
                """)
                self.assertIsNone(vm.poll(), "The VM must outlive gdb.")
            finally:
                vm.kill()
        self.check(f"""
            $ build/bobbin-gdb build/bobbin core
            {CROWD}
            (gdb) java-thread spinner
            @tick turns++; // tick
            (gdb) java-step
            A core file cannot run.
        """)

    def test_a_seed_gives_the_same_run_with_breakpoints_and_steps(self):
        classes = support.compile_java([PROGRAMS / "Interleave.java"])
        undisturbed = support.run([support.BOBBIN, "--schedule=7", "-cp", classes, "Interleave"]).stdout
        self.assertRegex(undisturbed, "^[abc]{60} ")
        self.check(f"""
            $ build/bobbin-gdb -- --schedule=7 -cp {classes} Interleave
            (gdb) java-break Interleave.note
            (gdb) ignore 1 10
            (gdb) run
            (gdb) delete
            (gdb) java-next 4
            (gdb) java-bt all
            (gdb) continue
            {undisturbed}
        """)

    def test_a_real_crash_stops_in_plain_gdb_too(self):
        self.check(f"""
            $ gdb --args build/bobbin-debug -cp classes Tour crash
            (gdb) source {support.ROOT}/vm/gdb/load.py
            (gdb) run
            caught
            Thread 1 has crashed. This fault is not a null check.
            (gdb) java-bt
            #... Tour.main(Tour.java:...)
        """)

    def test_a_real_crash_stops_the_optimised_binary(self):
        self.check("""
            $ build/bobbin-gdb --optimized -- -cp classes Tour crash
            (gdb) run
            Thread 1 has crashed. This fault is not a null check.
        """)

    def test_an_installed_copy_needs_no_source_tree(self):
        prefix = self.folder / "the prefix"
        for folder in ("vm", "threads"):
            shutil.copytree(support.ROOT / folder, prefix / "share/bobbin/src" / folder)
        (prefix / "bin").mkdir()
        for program in ("bobbin-gdb", "bobbin-debug"):
            shutil.copy(support.BUILD / program, prefix / "bin")
        (self.folder / "link").symlink_to(prefix / "bin/bobbin-gdb")
        self.check(f"""
            $ ./link -- -cp classes Tour
            (gdb) java-start
            @first Tour tour = new Tour(); // first
            (gdb) info source
            Located in {prefix}/share/bobbin/src/vm/gdb/debugger.c
        """)
