"""Where the source and the build are."""

import os
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("ITINERA_BUILD_DIR", SOURCE / "build")).resolve()
