"""Tells whoever started the companion where to find it."""

import ipaddress
import sys
from urllib.parse import quote

import ifaddr
import segno

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "bridge", "utun", "tun", "tailscale")


def lan_address() -> str | None:
    """Returns this computer's address that is most likely to be on the phones' Wi-Fi."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not adapter.name.startswith(("wl", "en0")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ipaddress.ip_address(ip.ip).is_loopback
        and not ipaddress.ip_address(ip.ip).is_link_local
    ]
    return min(found)[-1] if found else None


def join_address(host: str, port: int, code: str) -> str:
    place = f"[{host}]" if ":" in host else host
    return f"http://{place}:{port}/#code={quote(code, safe='')}"


def announce(host: str, port: int, code: str) -> None:
    everywhere = host in ("0.0.0.0", "::")
    reachable = (lan_address() or "localhost") if everywhere else host
    address = join_address(reachable, port, code)
    print("\nttr-companion is ready. Scan this with a phone on the same network:\n")
    try:
        segno.make(address, micro=False).terminal(sys.stdout, compact=True, border=2)
    except UnicodeEncodeError:
        print("(This console cannot draw the QR code.)")
    print(f"\n  Open        {address}")
    if everywhere:
        print(f"  Or, here    {join_address('localhost', port, code)}")
    print(
        f"  Table code  {code}\n\nCtrl+C stops it. The game is saved after every move.", flush=True
    )
