"""The packed npm package, installed in a project outside the checkout as its users install it."""

import atexit
import functools
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT

TARBALL = ROOT / "build-web/libasset.tgz"


@functools.cache
def project():
    """A folder with node_modules/libasset, which all tests of a run share."""
    if not TARBALL.exists():
        raise unittest.SkipTest("run scripts/package-web first")
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    folder = Path(scratch.name).resolve()
    (folder / "package.json").write_text(json.dumps({"private": True, "type": "module"}))
    subprocess.run(["npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", TARBALL],
                   cwd=folder, check=True)
    return folder
