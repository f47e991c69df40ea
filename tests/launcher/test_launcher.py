"""The command line: what `java` accepts gives the same result, and a mistake gets its cause and remedy."""

import re
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from tests import support

PROGRAMS = Path(__file__).parent / "programs"


class LauncherTest(unittest.TestCase):
    """Each test runs in a folder of its own, with the demo package compiled into `out`."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        oldest = support.installed_jdks()[min(support.installed_jdks())]
        shutil.copytree(support.compile_java(PROGRAMS.glob("demo/*.java"), oldest), self.folder / "out")

    def bobbin(self, *words, jdk=None, **env):
        return support.run([support.BOBBIN, *words], jdk, cwd=self.folder, env=env)

    def assert_as_java(self, *words, jdk=None, status=0, **env):
        expected = support.run([(jdk or support.default_jdk()).java, *words], jdk, cwd=self.folder, env=env)
        actual = self.bobbin(*words, jdk=jdk, **env)
        if status is not None:
            self.assertEqual(expected.status, status, expected.stderr)
        self.assertEqual(actual.transcript, expected.transcript, actual.stderr)
        return actual

    def assert_error(self, words, *fragments, **env):
        outcome = self.bobbin(*words, **env)
        self.assertEqual((outcome.status, outcome.stdout), (1, ""), outcome.stderr)
        for fragment in fragments:
            self.assertIn(fragment, outcome.stderr)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def make_jar(self, name, manifest=None, with_classes=True):
        self.write(name, b"")
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as jar:
            if manifest is not None:
                jar.writestr("META-INF/MANIFEST.MF", manifest)
            for file in (self.folder / "out/demo").iterdir() if with_classes else ():
                jar.write(file, f"demo/{file.name}")


class Targets(LauncherTest):
    def test_class_on_each_jdk(self):
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk=jdk.release):
                self.assert_as_java("-cp", "out", "demo.Show", "", "-x", "@y", "é€😀", "?java.class.path", "?java.home",
                                    "?sun.java.command", "?java.vm.specification.version", jdk=jdk)

    def test_class_path_spellings(self):
        self.assert_as_java("--class-path=out", "demo/Show", "?java.class.path")
        self.assert_as_java("-classpath", "none", "-Djava.class.path=out", "demo.Show", "?java.class.path")
        self.assert_as_java("demo.Show", "?java.class.path", CLASSPATH="none:out")

    def test_wildcard_in_a_folder_with_a_space_and_an_accent(self):
        self.make_jar("my café/demo.jar")
        self.assert_as_java("-cp", "my café/*:none/*", "demo.Show", "?java.class.path")

    def test_jar_with_crlf_manifest_and_class_path(self):
        self.make_jar("lib/demo.jar")
        self.make_jar("app.jar", "Main-Class: demo.Show\r\nClass-Path: lib/demo.jar\r\n", with_classes=False)
        self.assert_as_java("-cp", "ignored", "-jar", "-Dx=1", "app.jar", "?x", "?java.class.path")

    def test_module(self):
        self.make_jar("mods/demo.jar")
        self.assert_as_java("-p", "mods", "-m", "demo/demo.Show", "-Dx=1", "?jdk.module.main", "?jdk.module.main.class")

    def test_source_file(self):
        self.assert_as_java(PROGRAMS / "demo/Show.java", "one", "two")

    def test_source_file_that_uses_the_package_bobbin(self):
        for jdk in support.installed_jdks().values():
            with self.subTest(jdk.release):
                outcome = self.bobbin(support.ROOT / "samples/LockWordStates.java", jdk=jdk)
                self.assertIn("INFLATED", outcome.stdout, outcome.stderr)

    def test_class_file_finds_its_root(self):
        outcome = self.bobbin("out/demo/Show.class", "?java.class.path")
        self.assertEqual(outcome.stdout, f"[{self.folder}/out/]\n", outcome.stderr)

    def test_exit_statuses(self):
        for name, status in ("Exits", 42), ("Throws", 1), ("BadInitializer", 1), ("Inherits", 0):
            with self.subTest(name):
                self.assert_as_java("-cp", "out", f"demo.Endings${name}", status=status)

    def test_instance_main_runs_where_java_runs_it(self):
        for jdk in support.installed_jdks().values():
            for flags in [], ["--enable-preview"]:
                for name in "InstanceMain", "PrivateConstructor", "TwoMains":
                    with self.subTest(name, jdk=jdk.release, flags=flags):
                        self.assert_as_java(*flags, "-cp", "out", f"demo.Endings${name}", jdk=jdk, status=None)


class Options(LauncherTest):
    def test_properties(self):
        self.assert_as_java("-Da=1", "-Da=2=3", "-Db", "-Dc=é", "-cp", "out", "demo.Show", "?a", "?b", "?c", "?d")

    def test_assertions(self):
        for flags in ("", "-ea", "-esa", "-ea -da:demo.Asserts", "-ea:demo... -da:demo.Asserts$Nested", "-ea:...",
                      "-ea:java... -da:java.util...", "-ea:demo... -disableassertions:demo..."):
            with self.subTest(flags):
                self.assert_as_java(*flags.split(), "-cp", "out", "demo.Asserts")

    def test_add_opens(self):
        opens = ["--add-opens=java.base/java.io=ALL-UNNAMED", "--add-opens", "java.base/java.lang=ALL-UNNAMED"]
        for flags in [], opens:
            self.assert_as_java(*flags, "-cp", "out", "demo.Opens")

    def test_boot_class_path(self):
        self.assert_as_java("-Xbootclasspath/a:out", "demo.Show", "found")
        self.make_jar("demo.jar")
        self.assert_as_java("-Xbootclasspath/a:absent.jar:demo.jar", "demo.Show", "found")
        self.assert_error(["-Xbootclasspath/a:out/demo/Show.class", "demo.Show"], "neither a folder nor a jar")

    def test_patching_a_boot_module_with_a_jar(self):
        self.make_jar("demo.jar")
        for jdk in support.installed_jdks().values():
            self.assert_as_java("--patch-module", "java.logging=demo.jar", "-m", "java.logging/demo.Show", "x", jdk=jdk)

    def test_tuning_flags_are_ignored(self):
        self.assert_as_java("-Xint", "-server", "-Xshare:off", "-XX:+UseSerialGC", "-Xms8m", "-Xmx64M", "-Xss1024k",
                            "-cp", "out", "demo.Show", "ran")

    def test_argument_file(self):
        lines = ["# a comment", "-cp 'out'", '-Dx="a \\', '   b\\tc"d\\e', "demo.Show ?x ''", '"open quote', "#last"]
        for line_end in "\n", "\r\n":
            self.write("arguments", line_end.join(lines))
            self.assert_as_java("@arguments", "@arguments")

    def test_environment_variables(self):
        outcome = self.assert_as_java("-Dc=line", "demo.Show", "?a", "?b", "?c", JAVA_TOOL_OPTIONS="-Da='x y' -Db=tool",
                                      JDK_JAVA_OPTIONS="-cp out -Db=jdk -Dc=jdk")
        self.assertIn("Picked up JAVA_TOOL_OPTIONS: -Da='x y' -Db=tool\n", outcome.stderr)

    def test_questions_about_modules(self):
        self.make_jar("mods/demo.jar")
        for words in ("--list-modules", "-d demo", "--describe-module=java.transaction.xa", "--validate-modules",
                      "-d absent"):
            with self.subTest(words):
                self.assert_as_java("-p", "mods", *words.split(), status=int("absent" in words))

    def test_dry_run(self):
        self.assert_as_java("--dry-run", "-cp", "out", "demo.Endings$BadInitializer")
        self.assert_as_java("--dry-run", "-cp", "out", "demo.Endings$NoMain", status=1)

    def test_show_settings(self):
        self.assertIn("    greeting = hello\n", self.bobbin("-XshowSettings", "-Dgreeting=hello", "-version").stderr)

    def test_verbose_class(self):
        self.assertRegex(self.bobbin("-verbose:class", "-cp", "out", "demo.Show").stdout,
                         r"\[\d+\.\d{3}s\]\[info\]\[class,load\] demo.Show source: file:.*/out/\n")

    def test_the_manual_has_every_option(self):
        source = (support.ROOT / "runtime-lib/launcher/options.c").read_text().split("Option OPTIONS[]")[1]
        spellings = " ".join(re.findall(r'^ +\{"(-[^"]*)"', source, re.M)).split()
        manual = (support.ROOT / "docs/command-line.md").read_text()
        self.assertIn("--plain", spellings)
        self.assertEqual([word for word in spellings if re.split(r"[*+=]|:\*", word)[0] not in manual], [])

    def test_version_and_help(self):
        self.assertIn(f'version "{support.default_jdk().release}', self.bobbin("-version").stderr)
        self.assertIn("Bobbin", self.bobbin("--version").stdout)
        self.assertIn("--gc-stress", self.bobbin("--help").stdout)
        self.assert_error([], "Usage:")


class Mistakes(LauncherTest):
    def test_bad_options(self):
        self.assert_error(["--plane", "Main"], "Unrecognized option: --plane", "--help")
        self.assert_error(["-cp"], "-cp needs a value")
        for option in ("--timeline", "--timeline=", "--trace-file"):
            self.assert_error([option, "Main.java", "3"], f"{option} needs the name of a file")
        self.assert_error(["--on-deadlock=stop", "Main"], "report|halt|ignore")
        self.assert_error(["-Xms2g", "-Xmx1g", "Main"], "larger than the maximum")
        self.assert_error(["-javaagent:spy.jar", "Main"], "agents", "-javaagent:spy.jar")
        self.assert_error(["@absent"], "argument file absent")
        self.assert_error(["Main"], "Unmatched quote", JAVA_TOOL_OPTIONS="-Dx='y")
        self.assert_error(["Main"], "JDK_JAVA_OPTIONS.", JDK_JAVA_OPTIONS="Other")
        for size in "", "-1", "1x", "1mb", "99999999999t":
            self.assert_error([f"-Xmx{size}", "Main"], "Invalid size")

    def test_bad_jdk(self):
        self.write("old/release", 'JAVA_VERSION="11.0.2"\n')
        self.assert_error(["Main"], "JDK 11.0.2", "17, 21 or 25", JAVA_HOME="old")
        self.assert_error(["Main"], "is not a JDK", "JAVA_HOME", JAVA_HOME="out")

    def test_missing_class(self):
        self.assert_error(["-cp", "out", "Show"], "Could not find or load main class Show", 'class path is "out"')
        self.assert_error(["-cp", "out/demo", "Show"], "wrong name", "with its package")
        self.assert_error(["-jar", "absent.jar"], "Unable to access jarfile absent.jar")

    def test_missing_main(self):
        self.assert_error(["-cp", "out", "demo.Endings$NoMain"], "Main method not found", "public static void main")

    def test_class_too_new(self):
        content = (self.folder / "out/demo/Show.class").read_bytes()
        self.write("out/demo/Show.class", content[:6] + b"\0\x63" + content[8:])
        self.assert_error(["-cp", "out", "demo.Show"], "UnsupportedClassVersionError", "javac --release")
        self.assert_error(["out/demo/Show.class"], "version", "javac --release")

    def test_bad_class_file(self):
        self.write("Moved.class", (self.folder / "out/demo/Show.class").read_bytes())
        self.write("Empty.class", b"")
        self.assert_error(["Moved.class"], "must end in demo/Show.class")
        self.assert_error(["Empty.class"], "is empty")
        self.assert_error(["Absent.class"], "No such file")
