"""Where cached files go, and how to write a file so that it is whole or absent."""

import errno
import hashlib
import json
import os
import stat
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from datamodules.errors import InputError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NOT_WRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS)
_OWNER_ONLY = 0o600


def cache_folder() -> Path:
    chosen = os.environ.get("TOXIC_ZOO_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("toxic-zoo")


def written_path(path: Path) -> Path:
    """What a write to `path` reaches. For x/../a that is a, even while x does not exist."""
    return path if path.exists() else Path(os.path.realpath(path))


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block ends well.

    A file that is replaced keeps its permissions. A failure leaves no file and no new folder.
    """
    target = written_path(path)
    if target.exists() and not target.is_file():  # /dev/stdout or a pipe must not be replaced
        yield target
        return
    target = target.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex}.part{target.suffix}")
    with explaining_failed_writes(path), new_folder(target.parent):
        try:
            # The old file may be private, so nobody else may read the new one meanwhile.
            scratch.touch(_OWNER_ONLY if target.exists() else 0o666)
            yield scratch
            _copy_permissions(target, scratch)
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()


@contextmanager
def new_folder(folder: Path) -> Iterator[None]:
    """Make a folder and its parents. If the block fails, remove those that are new and empty."""
    missing = [] if folder.exists() else [x for x in (folder, *folder.parents) if not x.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        with suppress(OSError):
            for made in missing:
                made.rmdir()
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let one process at a time make a file, while the others wait."""
    from filelock import FileLock  # slow to import, and inference takes no locks

    with ExitStack() as stack:
        with explaining_failed_writes(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_name(f".{path.name}.lock")))
        yield


@contextmanager
def explaining_failed_writes(path: Path) -> Iterator[None]:
    """Say what could not be written when a disk is full or read-only."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            problem = f"there is no room to write {path}; any earlier version of it is whole"
            raise OSError(error.errno, f"{error.strerror}: {problem}") from error
        if error.errno in _NOT_WRITABLE and path.is_relative_to(cache_folder()):
            raise InputError(
                f"cannot write to the cache, {cache_folder()} ({error.strerror}); "
                "set TOXIC_ZOO_CACHE to a folder that you may write to"
            ) from error
        if error.errno in _NOT_WRITABLE and ".part" in str(error.filename):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def _copy_permissions(old: Path, new: Path) -> None:
    if not old.exists():
        return
    facts = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):  # only a member may choose the group, and only root the owner
            os.chown(new, -1, facts.st_gid)
            os.chown(new, facts.st_uid, -1)
    with suppress(PermissionError):  # some network disks have no modes
        new.chmod(stat.S_IMODE(facts.st_mode))


def write_text(path: Path, text: str) -> None:
    with atomic_path(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(*values: object) -> str:
    """A SHA-256 of plain data."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
