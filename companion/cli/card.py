"""`ttr-companion card`: gathers the table code and the networks, and prints them."""

import configparser
import ipaddress
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.cli.folders import data_folder
from companion.cli.lettering import chosen_language, warn_of_boxes
from companion.cli.output import warn_of_suffix
from companion.cli.stored import stored_fact
from companion.errors import Malformed, Unavailable
from companion.files import read_limited
from companion.printing.fonts import Fonts
from companion.printing.join_card import (
    Way,
    join_card,
    missing_letter,
    same_wifi_way,
    table_step,
    wifi_step,
)
from companion.rules.decoding import decode
from companion.rules.schema import MAX_BYTES
from companion.store.facts import Fact
from companion.web.addresses import join_address, lan_address
from companion.words import tr

_ESCAPES = {"s": " ", "t": "\t", "n": "\n", "r": "\r"}


@dataclass(frozen=True)
class _Wifi:
    name: str
    password: str | None
    hidden: bool
    hotspot_address: str | None


def write_card(
    output: Path,
    data: Path | None,
    port: int,
    address: str | None,
    wifi: Path | None,
    language: str | None = None,
    font_files: Sequence[Path] = (),
) -> None:
    """Writes the join card as a PDF.

    `address` is the table's on the home network; `wifi`, a NetworkManager profile. With no
    `language`, it takes the locale's.
    """
    speaking, fonts = chosen_language(language), Fonts(font_files)
    code = _table_code(data_folder(data))
    ways = _ways(code, port, _host(address) if address else lan_address(), _read_wifi(wifi))
    if not ways:
        raise Unavailable("This computer is on no network. Give its address with --address.")
    if letter := missing_letter(ways, speaking, fonts):
        print(f"“{letter}” cannot be printed, so the card is in English. --font FILE may help.")
    try:
        # Only its owner may read the file: it holds the code and the password.
        with open(output, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(join_card(code, ways, speaking, fonts))
    except OSError as error:
        raise Unavailable(f"Could not save {output}: {error.strerror}.") from error
    warn_of_suffix(output, ".pdf")
    warn_of_boxes(fonts)
    print(f"Print {output} and keep it with the game. The table code is {code}.")


def _ways(code: str, port: int, home: str | None, wifi: _Wifi | None) -> list[Way]:
    def over(title: str, network: _Wifi, host: str) -> Way:
        joining = wifi_step(
            tr("1. Join the Wi-Fi"), network.name, network.password, hidden=network.hidden
        )
        return Way(
            title, (joining, table_step(tr("2. Open the table"), join_address(host, port, code)))
        )

    hotspot = wifi.hotspot_address if wifi else None
    ways = []
    if home and wifi and not hotspot:
        ways.append(over(tr("At home"), wifi, home))
    elif home and home != hotspot:
        ways.append(same_wifi_way(join_address(home, port, code)))
    if wifi and hotspot:
        ways.append(over(tr("Anywhere else, the table makes its own Wi-Fi"), wifi, hotspot))
    return ways


def _host(address: str) -> str:
    try:
        return str(ipaddress.ip_address(address.strip().strip("[]")))
    except ValueError:
        if re.fullmatch(r"[A-Za-z0-9.-]{1,253}", address.strip()):
            return address.strip()
    raise Malformed("--address takes a bare name or IP address, as in 192.168.1.20.")


def _table_code(folder: Path) -> str:
    code = stored_fact(folder, Fact.TABLE_CODE, "the table code")
    if code is None:
        raise Unavailable(
            f"There is no table code in {folder}. Start the table once without --code, or name "
            "its folder with --data. An installed table’s is /var/lib/ttr-companion."
        )
    return str(code)


def _read_wifi(path: Path | None) -> _Wifi | None:
    if path is None:
        return None
    content = read_limited(path, MAX_BYTES)
    profile = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    try:
        profile.read_string(decode(content))
        name = _network_name(profile["wifi"]["ssid"])
    except (configparser.Error, KeyError, ValueError, Malformed):
        # The parser's own words could quote the password.
        raise Malformed(
            f"{path} is not a NetworkManager Wi-Fi profile: it needs “ssid=” under “[wifi]”."
        ) from None
    password = _unescaped(profile.get("wifi-security", "psk", fallback="")) or None
    # 64 digits are the key made from a password, which phones do not take from a QR code.
    if profile.has_section("wifi-security") and not (password and len(password) < 64):
        raise Malformed(
            f"{path} does not hold the Wi-Fi’s password. Put it after “psk=” in a copy of the file."
        )
    hotspot = None
    if profile["wifi"].get("mode") == "ap":
        # With no address of its own, NetworkManager's first shared network has this one.
        hotspot = profile.get("ipv4", "address1", fallback="10.42.0.1").partition("/")[0]
    return _Wifi(name, password, profile["wifi"].get("hidden") == "true", hotspot)


def _network_name(text: str) -> str:
    """Decodes an SSID. NetworkManager writes one that is not plain ASCII as decimal bytes."""
    if re.fullmatch(r"(\d{1,3};)+", text):
        return bytes(map(int, text.split(";")[:-1])).decode()
    return _unescaped(text).replace("\\;", ";")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)
