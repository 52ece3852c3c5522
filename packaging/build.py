"""Build ID3 Desk for this system into dist/, and run the build's self-test."""

import argparse
import sys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="on Debian, build for Windows instead")
    parser.add_argument(
        "--wine-tests", nargs=argparse.REMAINDER, help="run pytest under Wine instead, in Chinese"
    )
    args = parser.parse_args()
    if args.wine_tests is not None:
        from wine import test

        return test(args.wine_tests)
    if args.wine:
        from wine import build
    elif sys.platform == "win32":
        from windows import build
    elif sys.platform == "darwin":
        from macos import build
    else:
        from linux import build
    return build()


if __name__ == "__main__":
    main()
