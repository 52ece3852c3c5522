"""Cross-building for Windows on Debian 12, under Wine 8. Real Windows needs none of this."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import windows
from steps import (
    BUILD,
    DIST,
    FROZEN_PYTHON,
    PINS,
    ROOT,
    environment,
    install_debian_packages,
    pyinstaller,
    requirements,
    run,
)

_WORK = BUILD / "wine"
_PYTHON, _ICU, _PREFIX = _WORK / "python", _WORK / "icu", _WORK / "prefix"
_PACKAGES = _PYTHON / "Lib" / "site-packages"
_ICU_VERSION = "78"
_TOOLS = {"wine": "wine wine64", "makensis": "nsis", "objdump": "binutils", "Xvfb": "xvfb"}
_OFF = "mscoree,mshtml=;winedbg.exe=;winemenubuilder.exe=;wbemprox="
_COLOUR_PROFILES = (
    "GetColorProfileFromHandle",
    "CloseColorProfile",
    "WcsCreateIccProfile",
    "OpenColorProfileW",
)


_OWN_LIBRARIES = (_PYTHON, _PYTHON / "Library" / "bin")


def build() -> None:
    with _wine("C.UTF-8"):
        _launch_python(*pyinstaller(_WORK / "frozen", DIST / "windows"))
        folder, makensis = DIST / "windows" / "ID3Desk", ["makensis", "-XTarget amd64-unicode"]
        windows.package(folder, _WORK / "frozen", makensis, _launch, _spelled)


def test(arguments: list[str]) -> None:
    """On a Chinese Windows, whose code page is GBK."""
    install_debian_packages(*["locales"] * (not Path("/usr/share/i18n/locales").exists()))
    (locales := _WORK / "locales").mkdir(parents=True, exist_ok=True)
    run("localedef", "-i", "zh_CN", "-f", "UTF-8", locales / "zh_CN.UTF-8")
    os.environ["LOCPATH"] = str(locales)
    with _wine("zh_CN.UTF-8"):
        # Apart, so that no build can take them in.
        _install_packages(tools := _WORK / "tools", "dev")
        os.chdir(ROOT)
        _launch_python("-m", "pytest", *arguments, PYTHONPATH=f"{_spelled(ROOT)};{_spelled(tools)}")


@contextmanager
def _wine(locale: str) -> Iterator[None]:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches the Windows build of Python.")
    missing = (names for tool, names in _TOOLS.items() if not shutil.which(tool))
    install_debian_packages(*" ".join(missing).split())
    _install_python()
    os.environ.update(WINEPREFIX=str(_PREFIX), WINEDEBUG="-all", LC_ALL=locale)
    with _display():
        _make_prefix()
        yield


def _launch_python(*arguments: object, **variables: str) -> None:
    # Only here, so that the self-test cannot borrow a library that the bundle lacks.
    path = ";".join(map(_spelled, _OWN_LIBRARIES))
    _launch(_PYTHON / "python.exe", *arguments, env={"WINEPATH": path, **variables})


def _spelled(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _launch(program: object, *arguments: object, env: Mapping[str, str] | None = None) -> None:
    words = [_spelled(each) if isinstance(each, Path) else str(each) for each in arguments]
    # Under Wine, Python starts only if its streams are pipes.
    done = subprocess.run(
        ["wine", str(program), *words],
        env={**os.environ, **(env or {})},
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=1800,
    )
    print(done.stdout.decode(errors="replace"), end="", flush=True)
    if done.returncode:
        sys.exit(f"The build failed in {program}.")


@contextmanager
def _display() -> Iterator[None]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        try:
            yield
        finally:
            subprocess.call(["wineserver", "--kill"])
            server.terminate()


def _install_python() -> None:
    create = ["micromamba", "create", "-yq", "--platform", "win-64", "-c", "conda-forge", "-p"]
    if not _PYTHON.exists():
        run(*create, _PYTHON, f"python={FROZEN_PYTHON}")
    if not _ICU.exists():
        run(*create, _ICU, "--no-deps", f"icu={_ICU_VERSION}")
    _install_packages(_PACKAGES, "build")


def _install_packages(folder: Path, extra: str) -> None:
    # Unlike pip, uv can choose the packages that another system needs.
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", FROZEN_PYTHON]
    uv = [environment("uv", "uv"), "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    run(*uv, *target, "--target", folder, "-c", PINS, *requirements(extra))


def _make_prefix() -> None:
    """A Windows 10 with the libraries that the real one has and Wine lacks."""
    os.environ["WINEDLLOVERRIDES"] = _OFF
    system = _PREFIX / "drive_c" / "windows" / "system32"
    if not (system / "icuuc.dll").exists():
        run("wineboot", "-i", timeout=300)
        run("wine", "winecfg", "-v", "win10", timeout=300)
        run("wineserver", "--wait", timeout=300)
        icu = (_ICU / "Library" / "bin" / f"icu{part}{_ICU_VERSION}.dll" for part in ("uc", "dt"))
        for library in (_PYTHON / "ucrtbase.dll", *icu):
            shutil.copy(library, system)
        _make_library(system / "mscms.dll", dict.fromkeys(_COLOUR_PROFILES, "zero"))
        _make_library(
            system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"}
        )
        imports = subprocess.check_output(["objdump", "-p", _PACKAGES / "PySide6" / "Qt6Core.dll"])
        wanted = imports.decode().split("DLL Name: icuuc.dll")[1].split("\n\n")[0]
        names = re.findall(r"\s((?:u|UCNV_)\w+)$", wanted, re.MULTILINE)
        _make_library(
            system / "icuuc.dll", {n: f"icuuc{_ICU_VERSION}.{n}_{_ICU_VERSION}" for n in names}
        )
    os.environ["WINEDLLOVERRIDES"] = f"{_OFF};ucrtbase=n,b;mscms=n"


def _make_library(path: Path, exports: Mapping[str, str]) -> None:
    """Each export is another library's function, or `zero`, which returns 0."""
    source, code, definition = (_WORK / f"stub.{ending}" for ending in ("s", "o", "def"))
    source.write_text(".globl zero\nzero: xor %eax, %eax\nret\n")
    definition.write_text("EXPORTS\n" + "".join(f"{n} = {to}\n" for n, to in exports.items()))
    run("as", source, "-o", code)
    run("objcopy", "-j", ".text", "-O", "pe-x86-64", code)
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", path, code, definition)
