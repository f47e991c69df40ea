"""Bobbin's gdb extension. In gdb or an IDE: source path/to/vm/gdb/load.py"""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))
importlib.import_module("bobbin_gdb.session").install()
