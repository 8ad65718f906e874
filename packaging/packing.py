"""A bundle as one file to hand out, with its checksum."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path


def pack(folder: Path, name: str, system: str) -> Path:
    base = folder.with_name(name)
    if system == "windows":
        return Path(shutil.make_archive(str(base), "zip", folder.parent, folder.name))
    if system == "macos":  # ditto keeps the links and attributes that the signature covers
        subprocess.check_call(["ditto", "-c", "-k", "--keepParent", str(folder), f"{base}.zip"])
        return Path(f"{base}.zip")
    with tarfile.open(f"{base}.tar", "w") as archive:
        archive.add(folder, folder.name, filter=_for_every_user)
    subprocess.check_call(["xz", "--force", "--threads=0", f"{base}.tar"])
    return Path(f"{base}.tar.xz")


def write_checksum(file: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    Path(f"{file}.sha256").write_bytes(f"{digest}  {file.name}\n".encode())


def _for_every_user(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Whoever built it, and with whatever umask."""
    member.uid, member.gid, member.uname, member.gname = 0, 0, "root", "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member
