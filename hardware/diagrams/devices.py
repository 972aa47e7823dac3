"""The Pi's header, and the devices other than the chain."""

from schemdraw.elements import Button, Capacitor2, Fuse, RBox, Resistor

from companion.config.pins import HEADER, Pi
from hardware.diagrams.sheet import GND, V5, Sheet, on_header

USES = {
    Pi.CHAIN_LOAD: "chain load, to the buffer",
    Pi.CHAIN_CLOCK: "chain clock, to the buffer",
    Pi.CHAIN_DATA: "chain data",
    Pi.READER_TX: "to the reader's RX",
    Pi.READER_RX: "from the reader's TX",
    Pi.LIGHTS: "lights, to the level shifter",
    Pi.UNDO: "undo button",
    Pi.SHUTDOWN: "shut-down button",
    Pi.BUZZER: "buzzer",
}
SUPPLIES = {
    1: ("3V3", "chain and sensors"),
    17: ("3V3", "reader"),
    2: ("5V", ""),
    4: ("5V", ""),
    6: ("GND", "reader"),
    9: ("GND", "chain and sensors"),
    30: ("GND", "buttons and buzzer"),
    39: ("GND", "lights"),
    **dict.fromkeys((14, 20, 25, 34), ("GND", "")),
}


def header() -> Sheet:
    sheet = Sheet(
        "The Pi's header, from above",
        "Pin 1 is at the SD card's end, in the row further from the board's edge.",
        "Leave the 5V pins unconnected. No GPIO may ever see more than 3.3 V.",
    )
    places = {27: ("ID_SD", ""), 28: ("ID_SC", ""), **SUPPLIES}
    places |= {place: (f"GPIO{gpio}", USES.get(gpio, "")) for gpio, place in HEADER.items()}
    odd, even = ([(places[n][0], n) for n in range(first, 41, 2)] for first in (1, 2))
    sheet.chip(0, "Zero 2 W, 3, 4 or 5", odd, even, 5)
    for place, (_, use) in sorted(places.items()):
        if use:
            x, way = (-1, -1) if place % 2 else (6, 1)
            sheet.net(complex(x, -((place - 1) // 2)), use, way)
    return sheet


def reader() -> Sheet:
    sheet = Sheet(
        "The card reader",
        "Set the module's switches to HSU.",
        "On many modules TX is marked SDA, and RX is marked SCL.",
    )
    pins = [("3V3", 17), on_header(Pi.READER_TX), on_header(Pi.READER_RX), ("GND", 6)]
    pi = sheet.chip(0, "Raspberry Pi", right=pins)
    module = sheet.chip(10, "PN532 module", [(name, "") for name in ("VCC", "RX", "TX", "GND")])
    for a, b in zip(pi.values(), module.values(), strict=True):
        sheet.wire(a, b)
    return sheet


def strip() -> Sheet:
    sheet = Sheet(
        "The lights and their supply",
        "Ends with the same name are joined. This 5 V never joins the Pi's. The grounds do join.",
        "Data and ground run on from section to section. Cut the 5 V wire between sections.",
        "74AHCT125: 100 nF from pin 14 to pin 7. Ground pins 4, 5, 9, 10, 12 and 13.",
        "The 330 Ω goes at the first pixel. A starter build has one section and one fuse, of 2 A.",
    )
    lights = on_header(Pi.LIGHTS)
    pi = sheet.chip(0, "Raspberry Pi", right=[lights, None, ("GND", 39)], width=3)
    sheet.net(pi["GND"], GND)
    right = [("1Y", 3), ("VCC", 14), ("GND", 7)]
    shifter = sheet.chip(12, "74AHCT125", [("1A", 2), None, ("1OE", 1)], right)
    sheet.wire(pi[lights[0]], shifter["1A"])
    sheet.dot(6.5)
    sheet.part(Resistor(), 6.5, 6.5 - 2.5j, "10 kΩ")
    sheet.net(6.5 - 2.5j, GND, -1j)
    sheet.net(shifter["1OE"], GND, -1)
    sheet.net(shifter["GND"], GND)
    sheet.net(shifter["VCC"], "FEED 1")
    sheet.part(Resistor(), shifter["1Y"], shifter["1Y"] + 5, "330 Ω")
    sheet.net(shifter["1Y"] + 5, "PIXEL DATA")

    supply = sheet.chip(-6j, "5 V, 8 A supply", right=[("+", ""), None, None, ("–", "")], width=3)
    sheet.part(Fuse(), supply["+"], 8 - 6j, "5 A")
    sheet.wire(supply["–"], 10 - 9j)
    sheet.net(10 - 9j, GND)
    sheet.part(Capacitor2(polar=True), 8 - 6j, 8 - 9j, "1000 µF")
    sheet.dot(8 - 6j, 8 - 9j)
    sheet.wire(8 - 6j, 14 - 6j, 14 - 12j, net=V5)
    sheet.net(11 - 6j, V5, 1j)
    last = None
    for number in range(1, 5):
        tap = 14 - (4 + 2 * number) * 1j
        sheet.part(Fuse(), tap, tap + 4, "3 A")
        sheet.net(tap + 4, f"FEED {number}")
        if number < 4:
            sheet.dot(tap)
        left = [("DIN", ""), ("5V", ""), ("GND", "")]
        at = complex(7 * (number - 1) + 1.5, -15)
        section = sheet.chip(at, f"Section {number}", left, [("DOUT", "")], 3)
        sheet.net(section["5V"], f"FEED {number}", -1)
        sheet.net(section["GND"], GND, -1)
        if last:
            sheet.wire(last["DOUT"], section["DIN"])
        else:
            sheet.net(section["DIN"], "PIXEL DATA", -1)
        last = section
    return sheet


def buttons() -> Sheet:
    sheet = Sheet(
        "The buttons and the buzzer",
        "The buzzer is a passive piezo. A magnetic one draws too much for a pin.",
    )
    undo, shutdown, buzzer = map(on_header, (Pi.UNDO, Pi.SHUTDOWN, Pi.BUZZER))
    rows = [undo, None, shutdown, None, buzzer, None, ("GND", 30)]
    pi = sheet.chip(0, "Raspberry Pi", right=rows)
    for (name, _), label in ((undo, "undo"), (shutdown, "shut down")):
        sheet.part(Button(), pi[name], pi[name] + 8, label, -1)
    start = pi[buzzer[0]]
    sheet.part(Resistor(), start, start + 4, "330 Ω", -1)
    sheet.part(RBox(), start + 4, start + 8, "piezo buzzer", -1)
    sheet.wire(pi["GND"], pi["GND"] + 8, pi[undo[0]] + 8)
    sheet.dot(pi[shutdown[0]] + 8, start + 8)
    return sheet
