"""Checks that the card reader has its UART to itself."""

import re

from companion.config import Config
from companion.doctor.finding import Finding, Status, verdict
from companion.doctor.machine import BOOT_CONFIG, Machine

UART = "UART"


def reader_path(config: Config, machine: Machine) -> str:
    if config.reader and config.reader.port != "auto":
        return config.reader.port
    return "/dev/ttyAMA0" if machine.generation == 5 else "/dev/serial0"


def check_uart(config: Config, machine: Machine) -> Finding:
    port = reader_path(config, machine)
    if not (
        config.reader and machine.model and re.fullmatch(r"/dev/(serial|ttyAMA|ttyS)\d+", port)
    ):
        return Finding(UART, Status.SKIPPED, "No card reader is on a Pi’s own UART.")
    tty = machine.device(port)
    problems = [*_wrong_port(port, machine), *_console(tty, machine)]
    if not problems and tty == "ttyS0":
        text = (
            f"{port} is the mini UART, as Bluetooth has the full one. If the reader is "
            f"unsteady, add dtoverlay=disable-bt to {BOOT_CONFIG} and reboot."
        )
        return Finding(UART, Status.WARNING, text)
    return verdict(UART, problems, f"{port} is on, and free of the console and Bluetooth.")


def _wrong_port(port: str, machine: Machine) -> list[str]:
    fifth, tty = machine.generation == 5, machine.device(port)
    if not machine.has(port):
        if port not in ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0"):
            return [f"There is no {port}. Turn on its overlay in {BOOT_CONFIG}, and reboot."]
        setting = "dtoverlay=uart0-pi5" if fifth else "enable_uart=1"
        if setting in machine.boot_settings:
            return [
                f"There is no {port}, though {BOOT_CONFIG} has {setting}. "
                'Set port = "auto" under [reader], and reboot.'
            ]
        return [f"The UART is off. Add {setting} under [all] in {BOOT_CONFIG}, and reboot."]
    if fifth and tty == "ttyAMA10":
        return [f'On a Pi 5, {port} is the debug connector. Set port = "auto" under [reader].']
    on_header = machine.device("/dev/serial0")
    if not fifth and tty in ("ttyAMA0", "ttyS0") and tty != on_header:
        return [
            f'Bluetooth has {port}. Set port = "auto" under [reader], '
            f"add dtoverlay=disable-bt to {BOOT_CONFIG}, and reboot."
        ]
    return []


def _console(tty: str, machine: Machine) -> list[str]:
    named = re.findall(r"\bconsole=(\w+)", machine.text("/proc/cmdline"))
    named += machine.text("/sys/class/tty/console/active").split()
    if tty in [machine.device(f"/dev/{name}") for name in named]:
        return [
            f"The serial console is on {tty}. Delete console=serial0,115200 (or console={tty}) "
            "from /boot/firmware/cmdline.txt, and reboot."
        ]
    return [
        f"A login prompt is on {tty}. Run: sudo systemctl mask --now serial-getty@{name}"
        for name in (tty, "serial0")
        if machine.runs(f"serial-getty@{name}") and machine.device(f"/dev/{name}") == tty
    ]
