"""What a stranger installs."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import msgspec

from tests.installed.programs import PATIENCE, environment

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_its_data_and_its_command_works_outside_the_checkout(tmp_path):
    def run(*command, **how):
        done = subprocess.run(command, capture_output=True, timeout=PATIENCE, input=b"", **how)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    catalogs = (f"cli/i18n/locale/{code}/LC_MESSAGES/daifugo.mo" for code in ("fi", "ja"))
    page = [it.relative_to(ROOT).as_posix() for it in ROOT.glob("cli/frontends/phones/page/*")]
    assert page and {*catalogs, *page, "daifugo/py.typed"} <= names
    assert {name.split("/")[0] for name in names if "-" not in name} == {"cli", "daifugo", "net"}

    # The new environment borrows our libraries, but reads none of the files that lead to ROOT.
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    install = ("install", "--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check")
    run(sys.executable, "-m", "pip", "--python", venv, *install, wheel)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(venv)}))
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(venv)}))
    (site / "libraries.pth").write_text(str(Path(msgspec.__file__).parents[1]))

    outside = {"cwd": tmp_path, "env": {**environment(tmp_path / "home"), "PYTHONPATH": ""}}
    where = run(scripts / "python", "-c", "import cli; print(cli.__file__)", **outside)
    assert where.startswith(f"{site}{os.sep}")
    solo = ("solo", "--json", "--autoplay", "--pace", "0", "--rounds", "1")
    *_, result, end = map(json.loads, run(scripts / "daifugo", *solo, **outside).splitlines())
    assert result["verified"] and end["event"] == "end"
    assert "Rikas mies" in run(scripts / "daifugo", "rules", "--lang", "fi", **outside)
