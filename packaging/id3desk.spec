# The one PyInstaller recipe for Windows, macOS and Linux. build.py runs it.
# ruff: noqa: F821

import os
import re
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
import icons
import licences
from steps import HERE, OLDEST_MACOS, ROOT, VERSION

WORK = Path(workpath)
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "ssl", "_ssl", "_hashlib"),  # Nothing here can use the network.
    *("PySide6.QtDBus", "PySide6.QtOpenGL", "tkinter", "curses", "readline", "sqlite3"),
    *("setuptools", "unittest", "pydoc", "doctest", "pdb", "asyncio", "xmlrpc", "multiprocessing"),
    *("numpy.f2py", "numpy.testing", "pandas.io.clipboard", "pandas.io.formats.style"),
    *("lxml.isoschematron", "lxml.objectify", "sklearn"),
]
UNUSED_FILES = re.compile(
    # Qt: what only QML, OpenGL, networks and embedded screens need, and other languages.
    r"qt6?(network|qml|quick|pdf|opengl|virtualkeyboard|eglfs)|opengl32sw|d3dcompiler"
    r"|plugins/(generic|tls|networkinformation|egldevice\w+|xcbglintegrations|wayland-graphics[\w-]+)/"
    r"|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|direct2d)"
    r"|plugins/imageformats/(?!(lib)?q(svg|ico))|qtvirtualkeyboard|qgtk3"
    r"|translations/(?!qtbase_zh_cn)|(^|/)tzdata/|^lxml/html/|\.po$"
    # Windows 10 has its own, and Wine's stand-ins must not ship.
    r"|(^|/)(api-ms-win-[^/]*|ucrtbase|icuuc\d*|icudt\d+|mscms|bcryptprimitives)\.dll$"
)


def used(entries):
    return [each for each in entries if not UNUSED_FILES.search(Path(each[0]).as_posix().lower())]


def needed(binaries):
    """Without the libraries that only the dropped plug-ins had called for."""
    from PyInstaller.depend.bindepend import get_imports

    loose = {name: path for name, path, kind in binaries if kind == "BINARY" and "/" not in name}
    wanted = {name for name in loose if name.startswith("libpython")}
    waiting = [path for name, path, _kind in binaries if name not in loose or name in wanted]
    while waiting:
        names = {name for name, _path in get_imports(waiting.pop())} & loose.keys() - wanted
        wanted |= names
        waiting += [loose[name] for name in names]
    return [each for each in binaries if each[0] not in loose or each[0] in wanted]


def require_old_macs_can_load(binaries):
    from PyInstaller.utils.osx import macosx_version_min

    oldest = tuple(map(int, OLDEST_MACOS.split(".")))
    for name, path, kind in binaries:
        if kind != "SYMLINK" and macosx_version_min(path)[:2] > oldest:
            sys.exit(f"{name} needs a later macOS than {OLDEST_MACOS}.")


def version_information(file_name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        **dict.fromkeys(("ProductName", "FileDescription", "CompanyName"), "ID3 Desk"),
        **dict.fromkeys(("ProductVersion", "FileVersion"), VERSION),
        "OriginalFilename": file_name,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    fixed = info.FixedFileInfo(numbers, numbers)
    return info.VSVersionInfo(fixed, [info.StringFileInfo([table]), language])


def program(name, console):
    windows = WINDOWS and {
        "icon": str(icons.write_ico(WORK / "id3desk.ico")),
        "version": version_information(f"{name}.exe"),
    }
    return EXE(
        modules,
        found.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        codesign_identity=os.environ.get("APPLE_SIGNING_IDENTITY") or None,
        **(windows or {}),
    )


found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "resources")],
    hiddenimports=["secrets"],  # numpy imports it from compiled code.
    # python-docx opens parts/../templates, so the folder parts must exist on disk.
    module_collection_mode={"docx.parts.hdrftr": "py"},
    excludes=UNUSED_MODULES,
)
binaries, datas = used(found.binaries), used(found.datas)
if sys.platform == "linux":
    binaries = needed(binaries)
if MACOS:
    require_old_macs_can_load(binaries)
notices = licences.gather(
    (name for name, _path, _kind in found.pure),
    (path for _name, path, _kind in binaries),
    WORK / "licences",
)
datas += [(f"resources/licences/{path.name}", str(path), "DATA") for path in notices]
modules = PYZ(found.pure)
# On Windows a program either always has a console or never, so there is one of each.
programs = [program("ID3Desk", False), *([program("id3desk-cli", True)] if WINDOWS else [])]
folder = COLLECT(*programs, binaries, datas, name="ID3Desk")

if MACOS:
    sys.path.insert(0, str(ROOT))
    from id3desk.files.sources import ENDINGS

    PROJECT = "org.id3desk.project"
    BUNDLE(
        folder,
        name="ID3 Desk.app",
        icon=str(icons.write_icns(WORK / "id3desk.icns")),
        bundle_identifier="org.id3desk.desk",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "CFBundleLocalizations": ["en", "zh_CN"],
            "LSApplicationCategoryType": "public.app-category.education",
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "ID3 Desk project",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "id3desk.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT],
                },
                {
                    "CFBundleTypeName": "ID3 Desk assignment",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                    "CFBundleTypeExtensions": ["id3a"],
                },
                {
                    "CFBundleTypeName": "Table",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": list(ENDINGS),
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT,
                    "UTTypeDescription": "ID3 Desk project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["id3"]},
                }
            ],
        },
    )
