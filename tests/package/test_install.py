"""An installed prefix works wherever it is moved, without the checkout."""

from support import ScratchTest, run


class Install(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.install_and_move("moved prefix")

    def test_stands_alone(self):
        self.check_prefix_stands_alone(self.prefix)

    def test_works_through_a_link_to_the_tool(self):
        (self.scratch / "quince").symlink_to(self.prefix / "bin/quince")
        (self.scratch / "seven.m").write_text(
            '#include <stdio.h>\nint main(void) { printf("%d", ^{ return 7; }()); }')
        for flags in [], ["-fsanitize=address"]:
            self.assertEqual(run("./quince", "run", *flags, "seven.m", cwd=self.scratch), "7")
