"""Writes sources, and reports on them with 10,000 findings, into the current folder."""

import json
from pathlib import Path

MARKUP = "</script><!--<img src=x onerror=alert(1)>"
CLONES = [
    ("NOPRUNE", "blend"),
    ("NOPRUNE", "blend.avx differs from blend.default: vmulps"),
    ("PRUNE", "blend.avx2 same as blend.avx"),
    ("PRUNE", "blend.fma same as blend.default"),
]


def finding(number: int, file: str, line: int) -> dict[str, object]:
    common = {"kind": "result", "file": file, "line": line, "column": 1, "details": ""}
    if number < len(CLONES):
        tag, message = CLONES[number]
        about = {"pass": "clones", "tag": tag, "function": "blend", "message": message}
        return {**common, **about, "bare": True, "facts": {}}
    shape = str(number % 7 if number != 5001 else "hot")
    before = f"(x * x) & {shape}"
    return {
        **common,
        "pass": "peephole",
        "tag": "REWRITE",
        "function": MARKUP if number == 5000 else f"function{number // 20}",
        "message": f"{before} => 0",
        "bare": False,
        "facts": {
            "before": before,
            "after": "0",
            "shape": shape,
            "instructions_saved": 2,
            "bytes_saved": 6,
            "executions": 99999 * (number == 5001),
        },
    }


Path("reports").mkdir()
for index in range(100):
    file = f"unit <{index}>.c"
    Path(file).write_text("".join(f"code({line}); // {MARKUP}\n" for line in range(1, 1001)))
    unit = {
        "format": 1,
        "superopt": "",
        "compiler": "",
        "stage": "compile",
        "source": file,
        "directory": str(Path.cwd()),
        "output": file,
        "part": "",
        "linked_sources": [],
        "counters": {},
        "findings": [finding(index * 100 + n, file, n * 10 + 1) for n in range(100)],
    }
    Path(f"reports/{index}.json").write_text(json.dumps(unit))
