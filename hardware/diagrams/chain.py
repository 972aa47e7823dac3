"""The sensors, and the chain of shift registers that reads them."""

from schemdraw.elements import Button, Capacitor, Resistor

from companion.config.pins import Pi, Pico
from companion.devices.shift_chain import CHECK
from hardware.diagrams.sheet import GND, V33, Pin, Sheet, on_header

# The 74HC165's parallel inputs, from bit 0 up, and their pins.
INPUTS = dict(zip("ABCDEFGH", (11, 12, 13, 14, 3, 4, 5, 6), strict=True))
JOINED = "Ends with the same name are joined. Numbers outside a box are pin numbers."


def sensor() -> Sheet:
    sheet = Sheet(
        "One input: a hall switch or a button",
        "The capacitor goes at the sensor, and the pull-up at the 74HC165.",
        "Pin numbers are the SOT-23 package's. The TO-92 package's differ: see its datasheet.",
    )
    hall = sheet.chip(0, "DRV5032FA", [("VCC", 1), None, ("GND", 3)], [None, ("OUT", 2)])
    for pin, net in (("VCC", V33), ("GND", GND)):
        sheet.wire(hall[pin], hall[pin] - 2)
        sheet.dot(hall[pin] - 1)
        sheet.net(hall[pin] - 2, net, -1)
    sheet.part(Capacitor(), hall["VCC"] - 1, hall["GND"] - 1, "100 nF", -1)
    sheet.part(Button(), -6j, 5 - 6j, "or a push button", -1)
    sheet.net(-6j, GND, -1)
    for start in (hall["OUT"], 5 - 6j):
        sheet.wire(start, start + 4)
        sheet.dot(start + 2)
        sheet.part(Resistor(), start + 2, start + 2 + 2j, "10 kΩ")
        sheet.net(start + 2 + 2j, V33, 1j)
        sheet.net(start + 4, "one of a 74HC165's A to H")
    return sheet


def chain() -> Sheet:
    sheet = Sheet(
        "The chain",
        JOINED,
        "Repeat the second chip as often as needed. The check chip is always the last.",
        "Every numbered input has a 10 kΩ pull-up, used or not.",
        "Every chip has 100 nF from pin 16 to pin 8.",
        "Pin 7 stays open. LOAD and CLOCK come from the buffer, and DATA goes to the Pi or hub.",
    )
    check = [V33 if CHECK >> bit & 1 else GND for bit in range(8)]
    columns = (
        ("first", [f"input {n}" for n in range(8)]),
        ("second", [f"input {n}" for n in range(8, 16)]),
        (f"check chip, 0x{CHECK:02X}", check),
    )
    left = [("QH", 9), None, ("SH/LD", 1), ("CLK", 2), ("CLK INH", 15), None, ("VCC", 16)]
    nets = {"SH/LD": "LOAD", "CLK": "CLOCK", "CLK INH": GND, "VCC": V33, "GND": GND}
    chips = []
    for column, (title, inputs) in enumerate(columns):
        right = [("SER", 10), None, *INPUTS.items()]
        chip = sheet.chip(10.5 * column, f"74HC165, {title}", [*left, ("GND", 8)], right, 3.6)
        for pin, net in nets.items():
            sheet.net(chip[pin], net, -1)
        for pin, net in zip(INPUTS, inputs, strict=True):
            sheet.net(chip[pin], net)
        if chips:
            link = chips[-1]["SER"]
            sheet.wire(link, chip["QH"])
            sheet.dot(link + 1.5)
            sheet.part(Resistor(), link + 1.5, link + 1.5 + 2.4j, "10 kΩ")
            sheet.net(link + 1.5 + 2.4j, V33, 1j)
        chips.append(chip)
    sheet.net(chips[0]["QH"], "DATA", -1)
    sheet.net(chips[-1]["SER"], GND)
    return sheet


def buffer() -> Sheet:
    signals = map(on_header, (Pi.CHAIN_LOAD, Pi.CHAIN_CLOCK, Pi.CHAIN_DATA))
    return _buffered("The chain on the Pi's pins", "Raspberry Pi", *signals, ("3V3", 1), ("GND", 9))


def hub() -> Sheet:
    # Down the Pico's left side every fifth pin, from the third, is a ground.
    numbers = [number for number in range(1, 21) if number % 5 != 3]
    pins = (Pico.CHAIN_LOAD, Pico.CHAIN_CLOCK, Pico.CHAIN_DATA)
    signals = [(f"GP{pin.value}", numbers[pin]) for pin in pins]
    title = "The chain on a hub"
    return _buffered(title, "Pico, on the Pi's USB", *signals, ("3V3(OUT)", 36), ("GND", 3))


def _buffered(title: str, host: str, load: Pin, clock: Pin, data: Pin, *power: Pin) -> Sheet:
    sheet = Sheet(
        title,
        JOINED,
        "74HC125: 100 nF from pin 14 to pin 7. Ground pins 9, 10, 12 and 13. Leave 8 and 11 open.",
        "The whole chain runs on this 3.3 V. Never give it 5 V.",
    )
    pins = sheet.chip(0, host, right=[load, None, clock, None, data, *power])
    for (name, _), net in zip((data, *power), ("DATA", V33, GND), strict=True):
        sheet.net(pins[name], net)
    left = [("1A", 2), None, ("2A", 5), None, None, ("1OE", 1), ("2OE", 4)]
    right = [("1Y", 3), None, ("2Y", 6), None, None, ("VCC", 14), ("GND", 7)]
    chip = sheet.chip(11, "74HC125", left, right)
    for gate, (name, _), net in ((1, load, "LOAD"), (2, clock, "CLOCK")):
        sheet.wire(pins[name], chip[f"{gate}A"])
        sheet.net(chip[f"{gate}OE"], GND, -1)
        out = chip[f"{gate}Y"]
        sheet.part(Resistor(), out, out + 2.5, "68 Ω")
        sheet.net(out + 2.5, net)
    sheet.net(chip["VCC"], V33)
    sheet.net(chip["GND"], GND)
    return sheet
