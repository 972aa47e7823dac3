import os
import tomllib

import pytest

from companion.config import Config, reference_config
from companion.devices import pi as pi_devices
from companion.doctor.computer import check_computer
from companion.doctor.machine import Machine
from companion.doctor.uart import reader_path
from tests.doctor.scratch_pi import PI_4, PI_5, ZERO_2, ScratchPi


def config(**sections):
    return Config.model_validate(tomllib.loads(reference_config()) | sections)


def troubles(pi, status="failed", **sections):
    findings = check_computer(config(**sections), pi.machine)
    return {finding.check: finding.text for finding in findings if finding.status == status}


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.mark.parametrize("model", [ZERO_2, PI_4, PI_5, "Raspberry Pi 3 Model B Plus Rev 1.3"])
def test_a_ready_pi_passes_on_the_port_that_the_rig_opens(tmp_path, monkeypatch, model):
    pi = ScratchPi(tmp_path, model)
    assert list(troubles(pi, "ok")) == ["Pi model", "Libraries", "Permissions", "UART", "Pins"]
    monkeypatch.setattr(pi_devices, "pi_model", lambda: model)
    assert reader_path(config(), pi.machine) == pi_devices.reader_port(config())


def test_another_computer_fails_only_if_its_pins_are_wanted(tmp_path):
    machine = Machine(tmp_path, [])
    assert {f.status for f in check_computer(Config(format=1), machine)} == {"skipped"}
    assert check_computer(config(), machine)[0].status == "failed"


def test_an_old_pi_is_a_warning(tmp_path):
    assert "Pi model" in troubles(ScratchPi(tmp_path, "Raspberry Pi 2 Model B"), "warning")


def test_a_missing_library_is_named_only_if_a_device_needs_it(pi):
    pi.delete("site/_rpi_ws281x.py")
    assert "Missing: rpi_ws281x." in troubles(pi)["Libraries"]
    assert troubles(pi, lights=None) == {}


def test_the_original_rpi_gpio_is_in_the_way(pi):
    pi.write("site/RPi/_GPIO.cpython-311-aarch64-linux-gnu.so")
    assert "in the way of rpi-lgpio" in troubles(pi)["Libraries"]


@pytest.mark.parametrize(("device", "group"), [("gpiochip0", "gpio"), ("serial0", "dialout")])
def test_a_forbidden_device_names_its_group(pi, monkeypatch, device, group):
    # Not chmod, which would not stop root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK or path.name != device)
    assert f"/dev/{device}. Add it to the {group} group" in troubles(pi)["Permissions"]


def test_an_absent_hub_or_pio_is_named(tmp_path):
    pi = ScratchPi(tmp_path, PI_5)
    pi.delete("dev/pio0")
    text = troubles(pi, sensors={"via": "hub"})["Permissions"]
    assert "no /dev/ttr-hub" in text and "no /dev/pio0" in text


@pytest.mark.parametrize(
    ("model", "device", "setting"),
    [(ZERO_2, "serial0", "enable_uart=1"), (PI_5, "ttyAMA0", "dtoverlay=uart0-pi5")],
)
def test_a_uart_that_is_off_gets_its_models_setting(tmp_path, model, device, setting):
    pi = ScratchPi(tmp_path, model)
    pi.delete(f"dev/{device}")
    assert f"has {setting}" in troubles(pi)["UART"]
    pi.boot(f"#{setting}", "[cm4]", setting)
    assert f"Add {setting} under [all]" in troubles(pi)["UART"]


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("proc/cmdline", "console=ttyAMA0,115200 console=tty1", "cmdline.txt"),
        ("proc/cmdline", "console=serial0,115200", "cmdline.txt"),
        ("sys/class/tty/console/active", "tty1 ttyAMA0\n", "cmdline.txt"),
        ("run/systemd/units/invocation:serial-getty@ttyAMA0.service", "", "systemctl mask"),
    ],
)
def test_a_console_on_the_readers_uart_fails(pi, file, text, advice):
    pi.write(file, text)
    assert advice in troubles(pi)["UART"]


def test_a_pi_5_keeps_its_debug_connector_for_the_console(tmp_path):
    pi = ScratchPi(tmp_path, PI_5)
    pi.write("proc/cmdline", "console=ttyAMA10,115200")
    assert troubles(pi) == {}
    assert "debug connector" in troubles(pi, reader={"port": "/dev/serial0"})["UART"]


def test_bluetooth_leaves_only_the_mini_uart(pi):
    pi.serial0("ttyS0")
    assert "disable-bt" in troubles(pi, "warning")["UART"]
    assert "Bluetooth has /dev/ttyAMA0" in troubles(pi, reader={"port": "/dev/ttyAMA0"})["UART"]


@pytest.mark.parametrize(
    ("lines", "clash"),
    [
        (["dtparam=i2s=on"], "GPIO21 (lights.pin)"),
        (["dtparam=i2s=on", "dtparam=i2s=off"], None),
        (["dtoverlay=gpio-fan"], "GPIO12 (buzzer.pin)"),
        (["dtoverlay=gpio-fan,gpiopin=14,temp=80000"], "GPIO14 (the reader’s TX)"),
        (["dtoverlay=w1-gpio", "dtoverlay=", "dtparam=spi=on"], None),
        (["[pi5]", "dtoverlay=gpio-fan", "[all]", "arm_boost=1"], None),
        (["[pi5]", "[pi4]", "dtoverlay=gpio-shutdown,gpio_pin=6"], "GPIO6 (buttons.shutdown)"),
    ],
)
def test_overlays_that_take_our_pins(pi, lines, clash):
    pi.boot(*lines)
    found = troubles(pi).get("Pins")
    assert (found and found.partition(" clashes")[0]) == clash


def test_audio_clashes_with_lights_on_a_pwm_pin(pi):
    assert "dtparam=audio=on" in troubles(pi, lights={"pin": 18})["Pins"]


def test_a_cameras_devices_are_named_if_absent_or_forbidden(pi, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert "no /dev/video2. Plug in" in troubles(pi, camera={"source": 2})["Permissions"]
    assert "no /dev/media0. Check" in troubles(pi, camera={"source": "pi"})["Permissions"]
    for name in "video2", "media1", "dma_heap/system":
        pi.write(f"dev/{name}")
    for source in 2, "/dev/video2", "pi", "http://phone.test/video":
        assert troubles(pi, camera={"source": source}) == {}
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK or path.name != "system")
    text = troubles(pi, camera={"source": "pi"})["Permissions"]
    assert "/dev/dma_heap/system. Add it to the video group" in text
