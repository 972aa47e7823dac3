"""`ttr-companion doctor`: the checks, and at a terminal the live sensors and the pixel walk."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.folders import data_folder
from companion.config import load_config, with_camera
from companion.doctor.device_access import DeviceAccess, Direct, Report, ViaServer, companion_runs
from companion.doctor.devices import describe_inputs
from companion.doctor.finding import Finding, Status
from companion.doctor.machine import Machine
from companion.errors import Unavailable

POLL_SECONDS, PIXEL_SECONDS = 0.1, 0.25
_STYLES = {
    Status.OK: "green",
    Status.WARNING: "yellow",
    Status.FAILED: "bold red",
    Status.SKIPPED: "dim",
}


def run_doctor(
    config_file: Path | None, data: Path | None, port: int, machine: Machine | None = None
) -> None:
    machine = machine or Machine()
    folder = data_folder(data)
    running = ViaServer(port)
    if running.listens():
        report = running.report()
        print(f"The companion is running on port {port} and has the devices. It says:\n")
        _examine(running, report)
    elif companion_runs(folder, machine):
        raise Unavailable(
            f"The companion is running and has the devices, but does not answer on port {port}. "
            "Give its --port, or stop it first: sudo systemctl stop ttr-companion"
        )
    else:
        config = with_camera(load_config(config_file), None, sim=False)
        about = (
            f"the devices in {config_file}" if config_file else "no devices, for want of --config"
        )
        print(f"No companion is running on port {port}. Checking {about}.\n")
        with Direct(config, folder, machine).started() as access:
            _examine(access, access.report())


def _examine(access: DeviceAccess, report: Report) -> None:
    _print(report.findings)
    failed = sum(finding.status is Status.FAILED for finding in report.findings)
    print(f"\n{failed or 'None'} of the checks failed.")
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(typer.Abort):
            if report.sensors and typer.confirm("Watch the sensors?"):
                _watch(access)
            if report.lights and typer.confirm("Walk a light along the strip?"):
                _walk(access)
    if failed:
        raise typer.Exit(1)


def _print(findings: list[Finding]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for finding in findings:
        status = Text(finding.status, _STYLES[finding.status])
        table.add_row(status, Text(finding.check), Text(finding.text))
    Console().print(table)


def _watch(access: DeviceAccess) -> None:
    print("Put a train on a sensor. Input 0 is A of the first chip. Ctrl+C ends this.")
    shown = None
    with suppress(KeyboardInterrupt):
        while True:
            active = access.inputs()
            line = "No reading from the chain." if active is None else describe_inputs(active)
            if line != shown:
                print(shown := line)
            time.sleep(POLL_SECONDS)
    print()


def _walk(access: DeviceAccess) -> None:
    if isinstance(access, ViaServer):
        access.code = typer.prompt("Table code")
    count = access.light([])
    print("If the light vanishes for good, check the joint at that pixel. Ctrl+C ends this.")
    with suppress(KeyboardInterrupt):
        for pixel in range(count):
            access.light([pixel])
            print(f"\rPixel {pixel} (0 to {count - 1})", end="", flush=True)
            time.sleep(PIXEL_SECONDS)
    access.light([])
    print()
