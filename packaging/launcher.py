"""Where a frozen build starts."""

import os
import sys

from id3desk.cli.main import main

# A Windows program with no console has no streams.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
sys.exit(main())
