"""Small programs of classes and categories, which say whose code runs.

The sources need no headers, so they also compile for Apple's platforms.
"""

import random
from dataclasses import dataclass, field

SELECTORS = ["who", "what", "when"]
PROTOCOLS = ["Red", "Green", "Blue"]


@dataclass
class Part:
    """One @implementation. Each method returns `name`, and +load reports it."""

    name: str
    cls: str  # Its own name, for a class.
    superclass: str = "NSObject"
    has_load: bool = False
    marked_nonlazy: bool = False
    methods: list[str] = field(default_factory=lambda: ["-who", "+who"])
    protocols: list[str] = field(default_factory=list)
    has_properties: bool = False

    @property
    def is_class(self):
        return self.name == self.cls


@dataclass
class Program:
    files: list[list[Part]]  # The objects of the image under test, in link order.
    external: list[Part]  # Classes in a library that it links to.

    def classes(self):
        return self.external + [part for file in self.files for part in file if part.is_class]

    def source(self, parts):
        text = "@interface NSObject { Class isa; }\n@end\nvoid loaded(const char *);\n"
        text += "".join(f"@protocol {name}\n@end\n" for name in PROTOCOLS)
        declared = {"NSObject"}
        while waiting := [cls for cls in self.classes() if cls.name not in declared]:
            cls = next(cls for cls in waiting if cls.superclass in declared)
            text += interface(cls)
            declared.add(cls.name)
        return text + "".join(
            ("" if part.is_class else interface(part)) + implementation(part) for part in parts)


def interface(part):
    title = f"{part.name} : {part.superclass}" if part.is_class else f"{part.cls} ({part.name})"
    protocols = f"<{', '.join(part.protocols)}>" if part.protocols else ""
    properties = f"@property int of{part.name};\n@property (class) int all{part.name};\n"
    return f"@interface {title} {protocols}\n{properties * part.has_properties}@end\n"


def implementation(part):
    text = "__attribute__((objc_nonlazy_class))\n" * part.marked_nonlazy
    text += f"@implementation {part.cls} {'' if part.is_class else f'({part.name})'}\n"
    if part.has_properties:
        text += f"@dynamic of{part.name};\n@dynamic (class) all{part.name};\n"
    if part.has_load:
        text += f'+ (void)load {{ loaded("{part.name}"); }}\n'
    for method in part.methods:
        text += f'{method[0]} (const char *){method[1:]} {{ return "{part.name}"; }}\n'
    return text + "@end\n"


def from_notation(objects):
    """The program that a row of the truth table describes."""
    parts = []
    for word in objects.split():
        cls, _, name = word.rpartition(".")
        if name[0] in "PLN" and name[1:].isdigit():
            parts.append(Part(name, cls or "C", has_load=name[0] == "L",
                              marked_nonlazy=name[0] == "N"))
        else:
            name, _, superclass = word.rstrip("+!").partition(":")
            parts.append(Part(name, name, superclass or "NSObject", has_load=word.endswith("+"),
                              marked_nonlazy=word.endswith("!")))
    missing = {part.cls for part in parts} - {part.name for part in parts}
    return Program([[part] for part in parts], [Part(name, name) for name in sorted(missing)])


def generate(seed):
    """Uses only Random.random, whose sequence Python keeps the same between versions."""
    draw = random.Random(seed).random

    def pick(items):
        return items[int(draw() * len(items))]

    def part(name, cls, superclass="NSObject"):
        methods = [sign + selector for sign in "-+" for selector in SELECTORS if draw() < 0.5]
        return Part(name, cls, superclass, has_load=draw() < 0.25, marked_nonlazy=draw() < 0.05,
                    methods=methods or ["-who"], has_properties=draw() < 0.5,
                    protocols=[name for name in PROTOCOLS if draw() < 0.25])

    names, parts = ["Far", "Away"], []
    for name in "Z", "A9", "a", "A10":
        parts.append(part(name, name, pick(names + ["NSObject"] * 2)))
        names.append(name)
    parts += [part(f"K{n}", pick(names)) for n in range(16)]
    files = [[], [], []]
    for each in sorted(parts, key=lambda _: draw()):
        pick(files).append(each)
    return Program(files, [Part("Far", "Far"), Part("Away", "Away")])
