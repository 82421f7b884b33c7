#!/usr/bin/env python3
"""Makes the reference values of the Go tests with mpmath and SciPy, which share no code with urok.

    python3 scripts/reference.py                  both parts
    python3 scripts/reference.py distributions    write generator/internal/calc/family/testdata/distributions.json
    python3 scripts/reference.py models           write generator/internal/figure/directive/testdata/harder_models.json
"""

import importlib
import json
import sys
from pathlib import Path

sys.dont_write_bytecode = True

GENERATOR = Path(__file__).resolve().parent.parent / "generator"
DIRECTIVE_DATA = GENERATOR / "internal/figure/directive/testdata"
TABLES = {
    "distributions": GENERATOR / "internal/calc/family/testdata/distributions.json",
    "models": DIRECTIVE_DATA / "harder_models.json",
}


def write(path, cases):
    """Writes a case to a line, so that a diff names the case."""
    path.parent.mkdir(exist_ok=True)
    lines = [json.dumps(case, ensure_ascii=False, allow_nan=False) for case in cases]
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
    print(f"wrote {len(lines)} cases to {path.relative_to(GENERATOR.parent)}")


def main(parts):
    if not set(parts) <= set(TABLES):
        sys.exit(__doc__)
    for part in parts:
        module = importlib.import_module("reference_" + part)
        write(TABLES[part], module.cases())


if __name__ == "__main__":
    main(sys.argv[1:] or list(TABLES))
