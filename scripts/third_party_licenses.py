#!/usr/bin/env python3
"""Prints the licence of every crate that is linked into the jailbreak binary on this platform."""

import json
import subprocess
import sys
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main() -> None:
    tree = cargo("tree", "--package=jailbreak-runner", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    users_of_text: dict[str, list[str]] = {}
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if package["source"] is None or (package["name"], f"v{package['version']}") not in linked:
            continue
        files = sorted(
            file
            for file in Path(package["manifest_path"]).parent.iterdir()
            if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"))
        )
        texts = [file.read_text(encoding="utf-8").strip() for file in files]
        for text in texts or [f"The package has no licence file. See {package['repository']}"]:
            users_of_text.setdefault(text, []).append(f"{package['name']} {package['version']} ({package['license']})")
    sections = ["\n".join(["=" * 80, *users, "", text]) for text, users in users_of_text.items()]
    sys.stdout.buffer.write("\n\n".join(["The jailbreak binary includes these Rust crates.", *sections, ""]).encode())


if __name__ == "__main__":
    main()
