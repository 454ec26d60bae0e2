"""The macOS libraries cannot be run here, so this reads their headers."""
import struct
import unittest

from tests.support.tool import ROOT

MACH_O_64, DYLIB = 0xfeedfacf, 6
PROCESSORS = {"darwin-x64": 0x01000007, "darwin-arm64": 0x0100000c}


class Libraries(unittest.TestCase):
    def test_each_is_a_library_for_its_processor_with_both_entry_points(self):
        for system, processor in PROCESSORS.items():
            with self.subTest(system):
                content = (ROOT / "build/lib" / system / "tttext.dylib").read_bytes()
                self.assertEqual(struct.unpack_from("<II4xI", content), (MACH_O_64, processor, DYLIB))
                for name in b"_sqlite3_tttext_init\0", b"_sqlite3_extension_init\0":
                    self.assertTrue(name in content, name)
