"""The wheel, as a stock Debian builds it and as auditwheel makes it portable."""
import re
import shlex
import unittest

from tests.support.shipping import InstalledPackage, example_in, output_of, unpack_source
from tests.support.tool import CLEAN, ROOT

STEPS = example_in("docs/installing.md", "sh", "venv")
PORTABLE = list(ROOT.glob("build/tttext-*manylinux*.whl"))


class Stock(InstalledPackage, unittest.TestCase):
    @classmethod
    def install(cls):
        source = unpack_source(cls.folder / "source")
        readme = shlex.quote(example_in("README.md", "python"))
        cls.printed = cls.on_stock_debian(f"{STEPS}make -s tttext.so\npython -c {readme}", source)
        cls.report = (source / "cup.html").read_text("utf-8")

    def test_the_example_in_the_readme_runs_in_the_projects_root(self):
        self.assertRegex(self.printed, r"(?s)3 +wrong_result.*4 +occupied_square.*ann +1\b.*bob +1\b")
        self.assertIn("<h2>Standings</h2>", self.report)

    def test_libraries_that_the_system_lacks_give_the_command_that_installs_them(self):
        tool = self.package / "ttt"
        built = tool.read_bytes()
        self.addCleanup(tool.write_bytes, built)
        tool.write_bytes(re.sub(rb"(libcsv|libsqlite3)\.so\.\d", rb"\1.so.9", built))
        self.assertIn("sudo apt-get install libsqlite3-9 libcsv9", self.python(
            "try: tttext.audit(sys.argv[1])\nexcept tttext.AuditError as error: print(error)", CLEAN))


@unittest.skipUnless(PORTABLE, "there is no portable wheel, for want of auditwheel")
class Portable(InstalledPackage, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.on_stock_debian(STEPS.replace("make wheel\n", ""), ROOT)

    def test_the_tool_needs_only_the_c_library_from_the_system(self):
        found = re.findall(r"(\S+) => (\S+)", output_of("ldd", self.package / "ttt"))
        outside = {name for name, path in found if not path.startswith(str(self.folder))}
        self.assertEqual(outside, {"libc.so.6", "libm.so.6"})

    def test_it_has_the_licence_and_the_source_version_of_each_library(self):
        notice = (self.package / "NOTICE").read_text("utf-8")
        self.assertIn("GNU LESSER GENERAL PUBLIC LICENSE", notice)
        self.assertRegex(notice, r"(?s)\n  libcsv=\d.*\n  nettle=\d")
        for library in self.package.with_name("tttext.libs").iterdir():
            self.assertRegex(notice, rf"/doc/(lib)?{library.name.split('-')[0][3:]}-dev/")
