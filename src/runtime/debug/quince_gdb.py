"""Teaches gdb the Objective-C runtime. gdb loads it with the library, which it lies beside.

It does three things:
  - prints an object's ivars from where they really are. The debug information puts each of them at
    offset 0, since only the runtime knows the offsets;
  - replaces `po` with a version that knows those offsets, and can send messages;
  - carries `step` through a send, into the method.

Only `po` runs code in the program, so the rest works on a core file too.
"""

import re
from collections.abc import Iterator

import gdb  # type: ignore[import]

CLASS_MASK = 0x0000_FFFF_FFFF_FFF8  # Of an isa; see memory/isa.h.


# ---- Classes and ivars


def symbol_address(name: str) -> int | None:
    try:
        return int(gdb.parse_and_eval(f"(unsigned long)&'{name}'"))
    except gdb.error:
        return None


def read_number(address: int, size: int) -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(address, size), "little")


def class_name_of(address: int) -> str | None:
    """Of the object at the address, if there is one and its class has a symbol."""
    try:
        symbol = gdb.format_address(read_number(address, 8) & CLASS_MASK)
    except gdb.error:
        return None
    found = re.search(r"<OBJC_CLASS_\$_([^>+]+)>", symbol)
    return found[1] if found else None


def class_type(name: str | None) -> gdb.Type | None:
    for spelling in (f"struct {name}", name) if name else ():
        try:
            return gdb.lookup_type(spelling).strip_typedefs()
        except gdb.error:
            pass
    return None


def is_class_type(type_: gdb.Type) -> bool:
    if type_.code != gdb.TYPE_CODE_STRUCT or not type_.tag or not type_.fields():
        return False
    first = type_.fields()[0]
    if first.is_base_class:
        return is_class_type(first.type.strip_typedefs())
    return first.name == "isa" and symbol_address(f"OBJC_CLASS_$_{type_.tag}") is not None


def ivars_of(type_: gdb.Type) -> Iterator[tuple[gdb.Type, gdb.Field]]:
    """Each with the class that declares it, the root's first."""
    for field in type_.fields():
        if field.is_base_class:
            yield from ivars_of(field.type.strip_typedefs())
        elif field.name and field.name != "isa":
            yield type_, field


def read_ivar(address: int, owner: gdb.Type, field: gdb.Field) -> gdb.Value:
    offset = symbol_address(f"OBJC_IVAR_$_{owner.tag}.{field.name}")
    if offset is None:
        raise gdb.GdbError(f"The offset of {field.name} has no symbol.")
    place = gdb.Value(address + read_number(offset, 4))
    if field.bitsize:  # The debug information has its place within the first byte.
        return place.cast(owner.pointer()).dereference()[field]
    return place.cast(field.type.pointer()).dereference()


def types_of(pointer: gdb.Value) -> Iterator[gdb.Type]:
    """The class that an object is declared with, and then the one that it has."""
    type_ = pointer.type.strip_typedefs()
    if type_.code == gdb.TYPE_CODE_PTR:
        for each in type_.target().strip_typedefs(), class_type(class_name_of(int(pointer))):
            if each is not None and is_class_type(each):
                yield each


def find_ivar(pointer: gdb.Value, name: str) -> gdb.Value | None:
    for type_ in types_of(pointer):
        for owner, field in ivars_of(type_):
            if field.name == name:
                return read_ivar(int(pointer), owner, field)
    return None


def current_self() -> gdb.Value | None:
    try:
        return gdb.selected_frame().read_var("self")
    except (gdb.error, ValueError):
        return None


class IvarFunction(gdb.Function):  # type: ignore[misc]
    """$ivar(OBJECT, "NAME") is an ivar of an Objective-C object, for use in any expression."""

    def invoke(self, pointer: gdb.Value, name: gdb.Value) -> gdb.Value:
        ivar = find_ivar(pointer, name.string())
        if ivar is None:
            raise gdb.GdbError(f"There is no ivar named {name.string()}.")
        return ivar


# ---- Printing


class ObjectPrinter:
    def __init__(self, address: int, type_: gdb.Type) -> None:
        self._address, self._type = address, type_

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        isa = read_number(self._address, 8) & CLASS_MASK
        yield "isa", class_name_of(self._address) or hex(isa)
        for owner, field in ivars_of(self._type):
            try:
                yield field.name, read_ivar(self._address, owner, field)
            except gdb.GdbError:
                yield field.name, "<unknown offset>"


class MisplacedIvarPrinter:
    """gdb reads `self->count` from the object's first word. Which ivar was meant does not reach a
    printer, so this shows each one of that type."""

    def __init__(self, candidates: dict[str, gdb.Value]) -> None:
        self._candidates = candidates

    def to_string(self) -> gdb.Value | str:
        if len(self._candidates) == 1:
            return next(iter(self._candidates.values()))
        listing = ", ".join(f"{name} = {value}" for name, value in self._candidates.items())
        return f"<one of {listing}>"


def find_printer(value: gdb.Value) -> ObjectPrinter | MisplacedIvarPrinter | None:
    if value.address is None:
        return None
    address, type_ = int(value.address), value.type.strip_typedefs()
    if is_class_type(type_):
        return ObjectPrinter(address, type_)
    actual = class_type(class_name_of(address)) if address % 8 == 0 else None
    if actual is None or not is_class_type(actual) or not is_counted_isa(address):
        return None
    if type_.tag == "objc_object":
        return ObjectPrinter(address, actual)
    candidates = {
        field.name: read_ivar(address, owner, field)
        for owner, field in ivars_of(actual)
        if field.type.unqualified() == value.type.unqualified() and not field.bitsize
    }
    return MisplacedIvarPrinter(candidates) if candidates else None


def is_counted_isa(address: int) -> bool:
    """This tells an object from a variable that holds a class."""
    return bool(read_number(address, 1) & 1)


# ---- po


def call(function: str, *arguments: int | str, result: str = "void *") -> gdb.Value:
    """Each argument is a word or a C string. Casts spare gdb the need for debug information."""
    listing = ", ".join(f'"{x}"' if isinstance(x, str) else f"(long){x}" for x in arguments)
    types = ", ".join("char *" if isinstance(x, str) else "long" for x in arguments)
    return gdb.parse_and_eval(f"(({result} (*)({types})){function})({listing})")


RESULT_TYPES = {
    "@": "void *", "#": "void *", "v": "void", "*": "char *", ":": "char *", "^": "unsigned long",
    "B": "unsigned char", "c": "signed char", "C": "unsigned char", "s": "short",
    "S": "unsigned short", "i": "int", "I": "unsigned", "l": "int", "L": "unsigned", "q": "long",
    "Q": "unsigned long", "f": "float", "d": "double",
}  # fmt: skip


def send(receiver: gdb.Value, name: str, arguments: list[gdb.Value]) -> gdb.Value:
    if not int(receiver):
        return receiver
    if any(argument.type.strip_typedefs().code == gdb.TYPE_CODE_FLT for argument in arguments):
        raise gdb.GdbError("po passes only objects, pointers and integers.")
    cls, selector = int(call("object_getClass", int(receiver))), int(call("sel_getUid", name))
    method = int(call("class_getInstanceMethod", cls, selector))
    if not method:
        class_name = call("class_getName", cls, result="char *").string()
        raise gdb.GdbError(f"{class_name} has no method {name}.")
    encoding = call("method_getTypeEncoding", method, result="char *").string().lstrip("rnNoORV")
    if encoding[:1] not in RESULT_TYPES:
        raise gdb.GdbError(f"po cannot show the result of {name}.")
    function = hex(int(call("class_getMethodImplementation", cls, selector)))
    words = [int(argument) for argument in arguments]
    return call(function, int(receiver), selector, *words, result=RESULT_TYPES[encoding[0]])


class Expression:
    """Reads and evaluates, in one pass:

    term    = (message | @"text" | name | number) {"." name | "->" name}
    message = "[" term (name | {name ":" term}) "]"
    """

    TOKEN = r'@"(?:\\.|[^"\\])*"|->|-?[\w$]+|\S'

    def __init__(self, text: str) -> None:
        self._tokens: list[str] = re.findall(self.TOKEN, text)

    @classmethod
    def covers(cls, text: str) -> bool:
        """Anything else, such as a cast or a subscript, is left to gdb."""
        bare = re.sub(r'@"(?:\\.|[^"\\])*"', "text", text).strip()
        if bare.startswith("["):
            return True
        return bool(re.fullmatch(r"[\w$]+(\s*(\.|->)\s*\w+)*", bare))

    def evaluate(self) -> gdb.Value:
        value = self._term()
        if self._tokens:
            raise gdb.GdbError(f"po does not understand '{self._tokens[0]}' here.")
        return value

    def _take(self) -> str:
        if not self._tokens:
            raise gdb.GdbError("The expression ends too soon.")
        return self._tokens.pop(0)

    def _accept(self, token: str) -> bool:
        is_next = self._tokens[:1] == [token]
        if is_next:
            self._take()
        return is_next

    def _term(self) -> gdb.Value:
        value = self._message() if self._accept("[") else self._atom(self._take())
        while self._tokens[:1] in (["."], ["->"]):
            is_dot, name = self._take() == ".", self._take()
            if is_dot and value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
                value = send(value, name, [])
            else:
                ivar = find_ivar(value, name)
                value = value[name] if ivar is None else ivar
        return value

    def _message(self) -> gdb.Value:
        receiver, name, arguments = self._term(), "", []
        while not self._accept("]"):
            name += self._take()
            if self._accept(":"):
                name += ":"
                arguments.append(self._term())
        return send(receiver, name, arguments)

    def _atom(self, token: str) -> gdb.Value:
        if token.startswith('@"'):
            text = gdb.parse_and_eval(f'(char *){token[1:]}')
            return send(call("objc_lookUpClass", "NSString"), "stringWithUTF8String:", [text])
        if token in ("nil", "YES", "NO"):
            return gdb.parse_and_eval({"nil": "(void *)0", "YES": "1", "NO": "0"}[token])
        if not token.isidentifier():
            return gdb.parse_and_eval(token)
        symbol, _ = gdb.lookup_symbol(token)
        if symbol is not None and symbol.addr_class != gdb.SYMBOL_LOC_TYPEDEF:
            return gdb.parse_and_eval(token)
        self_ = current_self()
        ivar = None if self_ is None else find_ivar(self_, token)
        if ivar is not None:
            return ivar
        cls = call("objc_lookUpClass", token)
        return cls if int(cls) else gdb.parse_and_eval(token)


def is_object(value: gdb.Value, text: str) -> bool:
    type_ = value.type.strip_typedefs()
    if type_.code != gdb.TYPE_CODE_PTR:
        return bool(re.fullmatch(r"0x[0-9a-fA-F]+|\$[a-z]\w*", text))  # An address or a register.
    return type_.target().strip_typedefs().code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_VOID)


class PrintObject(gdb.Command):  # type: ignore[misc]
    """Print the description of an Objective-C object.
Usage: po EXPRESSION
The expression may use ivars, properties and messages: po [self.items objectAtIndex:0]"""

    def invoke(self, text: str, from_tty: bool) -> None:
        text = text.strip()
        try:
            # A fault in a description then leaves the program where it was.
            with gdb.with_parameter("unwindonsignal", True):
                if Expression.covers(text):
                    value = Expression(text).evaluate()
                else:
                    value = gdb.parse_and_eval(text)
                if is_object(value, text):
                    description = call("_NSPrintForDebugger", int(value), result="char *")
                    print(description.string("utf-8", "replace"))
                elif value.type.code != gdb.TYPE_CODE_VOID:
                    print(value)
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


# ---- step
#
# gdb would step over a send, which has no source lines, and so over the method. Before each `step`
# a hook puts a breakpoint on every form of send. If the step ends on one, a second hook goes on
# from there: into the method if it has source lines, and otherwise back out to step some more.

SENDS = [
    f"objc_msgSend{to}{result}"
    for to, results in [
        ("", ["", "_stret", "_fpret", "_fp2ret"]),
        ("Super", ["", "_stret"]),
        ("Super2", ["", "_stret"]),
    ]
    for result in results
]


# One step looks at this many. Popping a pool may send thousands of releases.
MAX_SENDS_IN_STEP = 100


def is_in_runtime(address: int) -> bool:
    return "/libobjc-quince.so" in (gdb.solib_name(address) or "")


def is_in_quince(address: int) -> bool:
    return bool(re.search(r"/lib\w+-quince\.so[.\d]*$", gdb.solib_name(address) or ""))


def is_users_source(frame: gdb.Frame) -> bool:
    source = frame.find_sal().symtab
    if source is None or source.filename.endswith(".S"):
        return False
    return not is_in_quince(frame.pc())


def is_at_start_of_users_function(frame: gdb.Frame) -> bool:
    function = frame.function() if is_users_source(frame) else None
    return function is not None and int(function.value().address) == frame.pc()


def is_jump_ahead(frame: gdb.Frame) -> bool:
    instructions = frame.architecture().disassemble(frame.pc(), count=3)
    return any(re.match(r"jmp|br\b", each["asm"]) for each in instructions)


def is_on_way_to_method(frame: gdb.Frame) -> bool:
    source, name = frame.find_sal().symtab, frame.name()
    if source is not None:
        return bool(source.filename.endswith(".S"))
    if name is None:  # A block's trampoline is in no file. It is a few instructions long.
        return gdb.solib_name(frame.pc()) is None and is_jump_ahead(frame)
    return bool(re.match(r"(quince_)?objc_msgSend|send_after_flush|trampoline_enter", name))


class Stepper:
    def __init__(self) -> None:
        self._breakpoints: list[gdb.Breakpoint] = []
        self._is_at_send = False
        self._was_interrupted = False
        gdb.events.stop.connect(self._note_stop)

    def before(self) -> None:
        self.clear()
        if not gdb.selected_thread() or not is_users_source(gdb.newest_frame()):
            return
        self._frame, self._line = gdb.newest_frame(), gdb.newest_frame().find_sal().line
        self._caller = self._frame.older()
        self._sends_left = MAX_SENDS_IN_STEP
        for address in self._send_addresses():
            breakpoint_ = gdb.Breakpoint(f"*{address}", internal=True)
            breakpoint_.silent = True
            breakpoint_.thread = gdb.selected_thread().global_num
            self._breakpoints.append(breakpoint_)

    def after(self) -> None:
        try:
            while self._breakpoints and not self._was_interrupted and self._can_go_on():
                if self._is_at_send:
                    self._go_on_from_send()
                else:
                    self._go_back()
        finally:
            self.clear()

    def _can_go_on(self) -> bool:
        thread = gdb.selected_thread()
        if thread is None or not thread.is_stopped():
            return False
        return self._is_at_send or is_in_quince(gdb.newest_frame().pc())

    def clear(self) -> None:
        for breakpoint_ in self._breakpoints:
            breakpoint_.delete()
        self._breakpoints, self._is_at_send = [], False

    def _send_addresses(self) -> set[int]:
        """Those of this image's copies, and of the runtime's, which sends -init for +new."""
        own = gdb.solib_name(gdb.newest_frame().pc())
        listing = gdb.execute("info functions -q ^objc_msgSend", to_string=True)
        addresses = {int(text, 16) for text in re.findall(r"^(0x\w+) +\w+$", listing, re.M)}
        addresses.update(filter(None, (symbol_address(f"quince_{name}") for name in SENDS)))
        return {each for each in addresses if gdb.solib_name(each) == own or is_in_runtime(each)}

    def _note_stop(self, event: gdb.StopEvent) -> None:
        hits = getattr(event, "breakpoints", [])
        self._is_at_send = bool(hits) and all(hit in self._breakpoints for hit in hits)
        self._was_interrupted = isinstance(event, gdb.SignalEvent) or any(
            hit not in self._breakpoints for hit in hits
        )

    def _enable(self, enabled: bool) -> None:
        for breakpoint_ in self._breakpoints:
            breakpoint_.enabled = enabled

    def _run(self, command: str) -> bool:
        """False if something else stopped the program, which is then reported."""
        self._was_interrupted, self._is_at_send = True, False
        with gdb.with_parameter("suppress-cli-notifications", True):
            gdb.execute(command, to_string=True)
        if self._was_interrupted:
            gdb.execute("info program")
            if gdb.selected_thread():
                gdb.execute("frame")
        return not self._was_interrupted

    def _show_place(self) -> None:
        """As `step` does: the function only if it is another, and then the line."""
        function, _, line = gdb.execute("frame", to_string=True).partition("\n")
        if gdb.newest_frame() != self._frame:
            print(re.sub(r"^#0 +", "", function))
        print(line, end="")
        gdb.execute("display")

    def _run_to_method(self) -> bool:
        self._enable(False)
        while is_on_way_to_method(gdb.newest_frame()):
            if not self._run("nexti"):
                return False
        return True

    def _is_below_start(self) -> bool:
        """The step may have returned from the frame that it began in before it met a send."""
        return gdb.newest_frame() not in (self._frame, self._caller) and any(
            frame is not None and frame.is_valid() for frame in (self._frame, self._caller)
        )

    def _go_on_from_send(self) -> None:
        if not self._run_to_method():
            return
        if not is_at_start_of_users_function(gdb.newest_frame()):
            self._sends_left -= 1
            self._go_back()
        elif self._pass_prologue():
            self._show_place()

    def _pass_prologue(self) -> bool:
        """It is the first entry of the function in the table of lines."""
        end = gdb.newest_frame().find_sal().last + 1
        return end >= gdb.block_for_pc(end - 1).end or self._run(f"advance *{end}")

    def _go_back(self) -> None:
        """From code without source. The runtime's own, such as +new, may send to the program's."""
        while self._is_below_start() or is_in_quince(gdb.newest_frame().pc()):
            self._enable(self._sends_left > 0 and is_in_runtime(gdb.newest_frame().pc()))
            if not self._run("finish") or self._is_at_send:
                return
        self._enable(self._sends_left > 0)
        place = gdb.newest_frame().find_sal()
        is_at_new_line = place.pc == gdb.newest_frame().pc() and place.line != self._line
        if is_at_new_line or (self._run("step") and not self._can_go_on()):
            self._show_place()


def install() -> None:
    gdb.current_objfile().pretty_printers.append(find_printer)
    if hasattr(gdb, "quince_stepper"):  # The program is being run again.
        return
    IvarFunction("ivar")
    PrintObject("po", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
    gdb.quince_stepper = Stepper()
    gdb.events.before_prompt.connect(gdb.quince_stepper.clear)  # In case the step failed.
    gdb.execute("define hook-step\npython gdb.quince_stepper.before()\nend")
    gdb.execute("define hookpost-step\npython gdb.quince_stepper.after()\nend")
    # `step` comes back out of Quince's libraries anyway. This spares the user a line about each.
    gdb.execute("skip -rfunction ^(_?objc_|_Block_|NSLog$)", to_string=True)


install()
