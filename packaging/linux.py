"""Linux: a folder, and an archive of it with a menu entry."""

import platform
import shutil
import sys
import sysconfig
import tarfile
from pathlib import Path

from steps import HERE, ROOT, freeze, install_debian_packages, release_file, report_size, run


def build() -> None:
    # PyInstaller copies the libraries that Qt needs from this machine, so they must be here.
    run(sys.executable, ROOT / "run.py", "libraries")
    # A Python that was built elsewhere and then moved still names its old folder.
    built_in, name = sysconfig.get_config_vars("LIBDIR", "INSTSONAME")
    has_library = Path(built_in, name).exists() or Path(sys.base_prefix, "lib", name).exists()
    install_debian_packages(
        *["binutils"] * (not shutil.which("objdump")),
        *[f"libpython3.{sys.version_info.minor}"] * (not has_library),
    )
    folder = freeze()
    for file in (*(HERE / "desktop").iterdir(), ROOT / "resources" / "icons" / "id3desk.svg"):
        shutil.copy(file, folder)
    run(folder / "ID3Desk", "--self-test")
    path = release_file(f"linux-{platform.machine()}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=4) as archive:
        archive.add(folder, folder.name, filter=_unowned)
    report_size(folder)
    report_size(path)


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member
