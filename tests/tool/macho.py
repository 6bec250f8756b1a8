"""Just enough of 64-bit Mach-O to check what a fixture is made of, and to damage it."""

import struct

LC_SEGMENT_64, LC_DYLD_INFO_ONLY, LC_CHAINED_FIXUPS = 0x19, 0x80000022, 0x80000034


class MachO:
    def __init__(self, data):
        self.data = bytearray(data)
        self.commands = {}  # The offset of the first of each kind.
        self.sections = {}  # (address, size, offset), by name.
        at = 32 if self.get("I", 0) == 0xfeedfacf else 28
        for _ in range(self.get("I", 16)):
            command = self.get("I", at)
            self.commands.setdefault(command, at)
            for index in range(self.get("I", at + 64) if command == LC_SEGMENT_64 else 0):
                name, _, *place = struct.unpack_from("<16s16sQQI", data, at + 72 + 80 * index)
                self.sections[name.rstrip(b"\0").decode()] = place
            at += self.get("I", at + 4)

    def get(self, kind, offset):
        return struct.unpack_from("<" + kind, self.data, offset)[0]

    def put(self, kind, offset, value):
        struct.pack_into("<" + kind, self.data, offset, value)
        return bytes(self.data)

    def offset(self, address):
        return next(offset + address - start for start, size, offset in self.sections.values()
                    if start <= address < start + size)

    def follow(self, offset):
        """Where a pointer leads, in a file without chained fixups."""
        return self.offset(self.get("Q", offset))

    def first(self, section):
        return self.follow(self.sections[section][2])

    def fixups(self):
        """The pointer formats and the import format, or None without chained fixups."""
        if LC_CHAINED_FIXUPS not in self.commands:
            return None
        table = self.get("I", self.commands[LC_CHAINED_FIXUPS] + 8)
        starts = table + self.get("I", table + 4)
        offsets = [self.get("I", starts + 4 + 4 * index) for index in range(self.get("I", starts))]
        (pointers,) = {self.get("H", starts + offset + 6) for offset in offsets if offset}
        return pointers, self.get("I", table + 20)
