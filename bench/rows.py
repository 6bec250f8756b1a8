"""What is measured: one row for each workload, in groups that are measured in the same way."""

from dataclasses import dataclass
from enum import Enum

from runtimes import GCC, PLAIN_LINK, QUINCE, UNMERGED, Runtime


class Group(Enum):
    OPERATIONS = "operations"
    THREADS = "threads"
    LARGE_APP = "large-app"
    MEMORY = "memory"
    STARTUP = "startup"
    LINK = "link"
    TRACE = "trace"


@dataclass(frozen=True)
class Row:
    group: Group
    name: str
    description: str
    programs: tuple[str, ...]  # The first is the one that runs.
    arguments: tuple[str, ...] = ()
    counts_references: bool = False  # GCC's runtime cannot.
    only_if_named: bool = False

    def applies_to(self, runtime: Runtime) -> bool:
        if self.group == Group.TRACE:
            return runtime.name == QUINCE
        if runtime.name == PLAIN_LINK:
            return self.group == Group.LINK
        if runtime.name == UNMERGED:
            return self.group in (Group.STARTUP, Group.LINK)
        return not (self.counts_references and runtime.name == GCC)


PLAIN_C = "call"
PLAIN_C_THREADS = "separate_call"

_OPERATIONS = {
    PLAIN_C: "a C call through a pointer, for scale",
    "send": "one message",
    "send_wide": "64 selectors to each of 64 classes",
    "send_super": "a message to `super`",
    "send_class": "a message to a class",
    "alloc": "alloc, init and release",
    "retain": "retain and release",
    "pool": "retain, autorelease and drain",
    "weak": "a weak store and load",
    "assoc_set": "replace an association",
    "assoc_get": "read an association",
    "assoc_new": "an object, its first association, and free",
    "sync": "`@synchronized`",
    "swizzle": "replace a method, then send",
    "throw": "throw and catch",
}
_COUNTING = {"retain", "pool", "weak", "assoc_set", "assoc_get", "assoc_new", "bytes_association"}
_THREADED = ["send", "retain", "weak", "assoc_set", "assoc_get", "sync"]

_LARGE_APP = {
    "first_message": "the first message to a class",
    "get_class_first": "`objc_getClass`, first use of each name",
    "get_class": "`objc_getClass`, later uses",
    "selector_new": "`sel_registerName` of a new name",
    "selector_known": "`sel_registerName` of a known name",
    "root_swizzle": "replace a method of the root class, then send",
}
_MEMORY = {
    "bytes_object": "an object with one `long`",
    "bytes_class": "a class that has had one message",
    "bytes_warm_class": "a class with a warm cache",
    "bytes_association": "an object's first association",
}

ROWS = [
    *(Row(Group.OPERATIONS, name, text, ("repeat",), (name,), name in _COUNTING)
      for name, text in _OPERATIONS.items()),
    *(Row(Group.THREADS, f"separate_{name}", "an object for each thread", ("repeat",),
          (name, "separate"), name in _COUNTING) for name in [PLAIN_C, *_THREADED]),
    *(Row(Group.THREADS, f"shared_{name}", "one object for both", ("repeat",),
          (name, "shared"), name in _COUNTING) for name in _THREADED),
    *(Row(Group.LARGE_APP, name, text, ("probe",), (name,)) for name, text in _LARGE_APP.items()),
    Row(Group.LARGE_APP, "plugin", "`dlopen` of 1,000 categories", ("probe", "plugin"),
        ("plugin", "./plugin")),
    *(Row(Group.MEMORY, name, text, ("probe",), (name,), name in _COUNTING)
      for name, text in _MEMORY.items()),
    Row(Group.STARTUP, "startup_1k", "1,000 classes", ("app-1000",)),
    Row(Group.STARTUP, "startup_10k", "10,000 classes", ("app-10000",)),
    Row(Group.STARTUP, "categories_1k", "1,000 categories on one class", ("categories-1000",)),
    Row(Group.STARTUP, "categories_4k", "4,000 categories on one class", ("categories-4000",)),
    Row(Group.LINK, "link_1k", "1,000 classes", ("app-1000",)),
    Row(Group.LINK, "link_10k", "10,000 classes", ("app-10000",)),
    Row(Group.LINK, "link_100k", "100,000 classes", ("app-100000",), only_if_named=True),
    Row(Group.TRACE, "trace_event", "`swizzle` while `quince trace` records each", ("repeat",),
        ("swizzle",)),
]
