"""Builds as maturin does, and mends its source package.

Maturin copies the main workspace's manifest whole, for the settings that the engine inherits. That manifest also
describes the server, whose sources are left out, so Cargo would refuse it. This keeps only its workspace tables.
"""

import re
import tarfile
import tempfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import *  # Every other hook is its own.


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        name: str = maturin.build_sdist(folder, config_settings)
        with tarfile.open(Path(folder, name)) as made, tarfile.open(Path(sdist_directory, name), "w:gz") as mended:
            for member in made:
                content = made.extractfile(member)
                if content and Path(member.name).parts[1:] == ("Cargo.toml",):
                    tables = re.split(rb"(?m)^(?=\[)", content.read())
                    kept = b"".join(table for table in tables if table.startswith(b"[workspace"))
                    content, member.size = BytesIO(kept), len(kept)
                mended.addfile(member, content)
    return name
