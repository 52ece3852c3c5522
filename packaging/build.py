"""Build ID3 Desk for this system into dist/, and run the build's self-test."""

import argparse
import sys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="on Debian, build for Windows instead")
    if parser.parse_args().wine:
        from wine import build
    elif sys.platform == "win32":
        from windows import build
    elif sys.platform == "darwin":
        from macos import build
    else:
        from linux import build
    build()


if __name__ == "__main__":
    main()
