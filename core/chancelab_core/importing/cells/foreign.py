"""Files of other programs that the lab does not read, known by their first bytes."""

import re

from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase

START = 40
"""So many bytes tell the kind."""

_KINDS = {
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00": Phrase(
        "“{name}” is a Stata data file, which the lab cannot read. Export it from Stata as CSV, "
        "with “export delimited”, and import that."
    ),
    rb"\$FL[23]@\(#\)": Phrase(
        "“{name}” is an SPSS data file, which the lab cannot read. Export it from SPSS as CSV, "
        "and import that."
    ),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": Phrase(
        "“{name}” is a SAS data file, which the lab cannot read. Export it from SAS as CSV, and "
        "import that."
    ),
    rb"RD[ABX][23]\n|X\n\0\0\0[\x02\x03]": Phrase(
        "“{name}” is an R data file, which the lab cannot read. Export it from R as CSV, with "
        "“write.csv”, and import that."
    ),
    rb"\x1f\x8b\x08|BZh\d1AY&SY|\xfd7zXZ\0": Phrase(
        "“{name}” is compressed. Unpack it, and import the table inside. If it is an R data file, "
        "export it from R as CSV, with “write.csv”."
    ),
}


def refuse(name: str, start: bytes) -> None:
    """Say what the file is, if it is of a kind that is known and not read."""
    for signature, message in _KINDS.items():
        if re.match(signature, start):
            raise InputError(message(name=name))
