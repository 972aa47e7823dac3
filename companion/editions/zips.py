"""An edition as a zip: packs one, and unpacks one that a stranger made, within limits.

No path in a zip is ever written to. Only the edition's files are unpacked, into memory.
"""

import io
import re
import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from companion.editions import limits
from companion.editions.folder import files_in
from companion.editions.keeping import Files, scratch_copy, used_files
from companion.editions.settings import FILE
from companion.errors import Malformed
from companion.words import listed, tr

T = TypeVar("T")

ZIP_BYTES = 10_000_000
ENTRIES = 500
# With `limits.FILE_BYTES` for each, this bounds what is unpacked.
UNPACKED_FILES = 20

_PATH_LETTERS, _NAME_BYTES = 500, 255
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DIRECTORY_ENTRY = b"PK\x01\x02"
# For the entries' names and extra fields.
_DIRECTORY_BYTES = 500_000
# What Finder and Explorer add unasked, besides files that start with a dot.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError)
_UNKNOWN_LETTER = "\ufffd"


@dataclass(frozen=True)
class Parcel:
    """What was sent: the name of the edition's folder, if it had one, and the files in it."""

    folder: str
    files: Files
    passed_over: list[str]


def pack(name: str, files: Files) -> bytes:
    """Zips the files as a folder of that name. The same files always give the same bytes."""
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for file, content in sorted(files.items()):
            entry = ZipInfo(f"{name}/{file}")
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return out.getvalue()


def unpack(content: bytes, name: str) -> Parcel:
    """Finds the one edition in a zip, at any depth. `name` is what a refusal calls the zip."""
    try:
        _check_directory(content, name)
        with ZipFile(io.BytesIO(content)) as archive:
            entries = [(_name(e), e) for e in archive.infolist()]
            files = _by_path(((n, e) for n, e in entries if not n.endswith("/")), name)
            if link := next((p for p, e in files.items() if _is_link(e)), None):
                raise Malformed(
                    tr("{file} is a link to another file. Put a copy in its place.", file=link)
                )
            sizes = {path: entry.file_size for path, entry in files.items()}
            return _parcel(sizes, lambda path: _read(archive, files[path], path), name)
    except (*_DAMAGE, struct.error, zlib.error):
        if content.startswith(b"PK"):
            why = tr("{name} is damaged or incomplete. Fetch it or zip it again.", name=name)
        else:
            why = tr("{name} is not a zip file.", name=name)
        raise Malformed(why) from None


def gather(loose: Iterable[tuple[str, bytes]]) -> Parcel:
    """Takes files that were sent one by one as if they had come in a zip."""
    name = tr("The upload")
    files = _by_path(loose, name)
    _check_count(len(files), name)
    return _parcel({path: len(file) for path, file in files.items()}, files.__getitem__, name)


def _check_directory(content: bytes, name: str) -> None:
    """Bounds a zip's directory before it is parsed, which takes seconds if it fills the zip."""
    _check_count(content.count(_DIRECTORY_ENTRY), name)
    lengths = re.findall(_DIRECTORY_ENTRY + rb"(?=.{24}(....))", content, re.DOTALL)
    if sum(sum(struct.unpack("<HH", pair)) for pair in lengths) > _DIRECTORY_BYTES:
        raise BadZipFile


def _check_count(entries: int, name: str) -> None:
    if entries > ENTRIES:
        raise Malformed(
            tr(
                "{name} holds over {most} files and folders. Zip the edition’s folder alone.",
                name=name,
                most=ENTRIES,
            )
        )


def _name(entry: ZipInfo) -> str:
    """Decodes an entry's name. Finder writes UTF-8 without saying so, and Explorer a code page."""
    name = entry.orig_filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        # Which code page is not recorded, and a wrong guess would become the edition's name.
        name = name.encode("cp437").decode("utf-8", "replace")
    return name.replace("\\", "/")


def _is_link(entry: ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def _by_path(named: Iterable[tuple[str, T]], name: str) -> dict[PurePosixPath, T]:
    """Keys files by path, without litter. A path that leads out, or comes twice, is refused."""
    found: dict[PurePosixPath, T] = {}
    seen: set[str] = set()
    for typed, file in named:
        shown = "".join(c if c.isprintable() else _UNKNOWN_LETTER for c in typed[:_PATH_LETTERS])
        path = PurePosixPath(shown)
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", shown):
            raise Malformed(
                tr("{name} has a file outside its own folder: {file}", name=name, file=shown)
            )
        if not path.name or any(p.startswith(".") or p.lower() in _LITTER for p in path.parts):
            continue
        # Names that could not be decoded may only look the same.
        if str(path).casefold() in seen and _UNKNOWN_LETTER not in path.name:
            raise Malformed(tr("{name} holds {file} twice.", name=name, file=path))
        seen.add(str(path).casefold())
        found[path] = file
    return found


def _parcel(
    sizes: Mapping[PurePosixPath, int], read: Callable[[PurePosixPath], bytes], name: str
) -> Parcel:
    folder = _edition_among(sizes, name)
    # Any other CSV file goes to the check too, which says why it is not used.
    small = [path for path in folder.unused if sizes[path] <= limits.FILE_BYTES]
    wanted = [*folder.used, *small][:UNPACKED_FILES]
    if large := next((path for path in wanted if sizes[path] > limits.FILE_BYTES), None):
        most = limits.FILE_BYTES // 1000
        raise Malformed(tr("{path} is larger than the limit of {most} kB.", path=large, most=most))
    return Parcel(
        "" if _UNKNOWN_LETTER in folder.path.name else folder.path.name,
        {path.name: read(path) for path in wanted},
        [str(path) for path in sizes if path not in wanted],
    )


@dataclass(frozen=True)
class _Folder:
    """A folder in a zip, with the files that an edition would be read from, and its other CSVs."""

    path: PurePosixPath
    used: list[PurePosixPath]
    unused: list[PurePosixPath]

    @classmethod
    def of(cls, path: PurePosixPath, names: Iterable[str]) -> "_Folder":
        # Which files count is asked of an empty likeness, so that the rule has one home.
        empty = {name: b"" for name in names if len(name.encode()) <= _NAME_BYTES}
        with scratch_copy("likeness", empty) as likeness:
            used = used_files(likeness)
            unused = [file for file in files_in(likeness).values() if file not in used]
        return cls(path, [path / f.name for f in used], [path / f.name for f in unused])

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        """How much it looks like an edition."""
        has_settings = any(path.name.lower() == FILE for path in self.used)
        return has_settings, bool(self.used), bool(self.used or self.unused)


def _edition_among(paths: Iterable[PurePosixPath], name: str) -> _Folder:
    names: defaultdict[PurePosixPath, list[str]] = defaultdict(list)
    for path in paths:
        names[path.parent].append(path.name)
    folders = [_Folder.of(*found) for found in names.items()]
    best = max((folder.rank for folder in folders), default=())
    if not any(best):
        raise Malformed(tr("{name} has no edition.toml and no CSV files.", name=name))
    likeliest = [folder for folder in folders if folder.rank == best]
    if len(likeliest) > 1:
        raise Malformed(
            tr(
                "{name} holds several editions, such as {folders}. Zip one at a time.",
                name=name,
                folders=listed(f"{folder.path}/" for folder in likeliest[:2]),
            )
        )
    return likeliest[0]


def _read(archive: ZipFile, entry: ZipInfo, path: PurePosixPath) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Malformed(tr("{file} is locked with a password. Zip it without one.", file=path))
    # Python unpacks the other methods a block at a time, and a block can swell to gigabytes.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Malformed(
            tr(
                "{file} is packed in an unusual way. Zip it again with the usual one, Deflate.",
                file=path,
            )
        )
    with archive.open(entry) as file:
        # Its stated size is within the limit, but may be a lie.
        return file.read(limits.FILE_BYTES + 1)
