"""Downloads: game files, spreadsheets and pictures."""

import os

# Have Pillow reuse a picture's memory, or every thread that has drawn one keeps its own. Pillow reads this on import.
os.environ.setdefault("PILLOW_BLOCKS_MAX", "4")
