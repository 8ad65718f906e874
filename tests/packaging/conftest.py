import sys
from pathlib import Path

# packaging/ is a folder of scripts, which import each other as top-level modules.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
