"""The Debian package, unpacked rather than installed, so that the test needs no privileges."""

from pathlib import Path

from support import BUILD, ScratchTest, run


class Package(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.scratch / "package")
        (cls.package,) = cls.scratch.glob("package/quince_*.deb")
        cls.root = cls.scratch / "root"
        run("dpkg-deb", "--extract", cls.package, cls.root)

    def test_stands_alone(self):
        self.check_prefix_stands_alone(self.root / "usr")

    def test_depends_on_the_compiler_and_every_library(self):
        depends = run("dpkg-deb", "--field", self.package, "Depends")
        for name in "clang", "libc6", "libgcc-s1", "libelf", "libarchive", "libplist", "libjansson":
            self.assertIn(name, depends)
        for name in "libicu", "libxml2", "zlib1g":
            self.assertIn(name, depends)

    def test_every_path_has_our_name_so_no_other_runtime_can_clash(self):
        files = [path.relative_to(self.root) for path in self.root.rglob("*") if not path.is_dir()]
        self.assertIn(Path("usr/include/quince/Block.h"), files)
        self.assertEqual([path for path in files if "quince" not in str(path).lower()], [])
