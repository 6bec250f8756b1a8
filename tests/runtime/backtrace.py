"""Run by gdb on backtrace.m: the backtrace is whole in +load, and at each instruction of a send."""

import gdb


def frames():
    frame, names = gdb.newest_frame(), []
    while frame:
        names.append(frame.name())
        frame = frame.older()
    return names


def run(command):
    return gdb.execute(command, to_string=True)


def expect(condition, message):
    if not condition:
        print(message, run("backtrace"), sep="\n")
        gdb.execute("quit 1")


def stop_in(function, wanted_callers):
    run(f"tbreak {function}")
    run("continue")
    names = frames()
    expect(names[0] == function and wanted_callers <= set(names), f"no way back from {function}")


def in_assembly():
    source = gdb.selected_frame().find_sal().symtab
    if source is None:  # The image's own copy of a send has no lines.
        return (frames()[0] or "").startswith("objc_msgSend")
    return source.filename.endswith(".S")


def step_through_sends():
    """Steps to the end of send_all, over all C functions, and counts the steps in assembly."""
    checked = 0
    while frames()[0] != "main":
        name = frames()[0] or ""
        expect(frames()[-2:] == ["send_all", "main"], f"no way back from {name}")
        checked += in_assembly()
        source = gdb.selected_frame().find_sal().symtab
        is_runtime_c = source is not None and source.filename.endswith(".c")
        run("finish" if is_runtime_c else "stepi")
    return checked


run("set suppress-cli-notifications on")
run("set disable-randomization off")
run("starti")
stop_in("+[Subject load]", {"quince_loadImage", "_start"})
stop_in("+[Subject initialize]", {"main"})
for path, fewest_steps in ("miss", 100), ("hit", 20), ("nil", 3):
    stop_in("send_all", {"main"})
    steps = step_through_sends()
    expect(steps >= fewest_steps, f"only {steps} instructions of the {path} path were checked")
print("every backtrace was whole")
