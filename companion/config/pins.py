"""The reference build's pins. The default config and the wiring diagrams are both made from it."""

from enum import IntEnum


class Pi(IntEnum):
    """The Pi's pins, as GPIO numbers and not places on the header."""

    CHAIN_LOAD = 17
    CHAIN_CLOCK = 27
    CHAIN_DATA = 22
    READER_TX = 14
    READER_RX = 15
    # GPIO18 would do, but it shares its PWM with the analogue audio.
    LIGHTS = 21
    UNDO = 5
    SHUTDOWN = 6
    BUZZER = 12


class Pico(IntEnum):
    """The hub's pins, as the Pico's GP numbers."""

    CHAIN_LOAD = 2
    CHAIN_CLOCK = 3
    CHAIN_DATA = 4


# Where each GPIO is on the Pi's 40-pin header.
HEADER = {
    2: 3,
    3: 5,
    4: 7,
    14: 8,
    15: 10,
    17: 11,
    18: 12,
    27: 13,
    22: 15,
    23: 16,
    24: 18,
    10: 19,
    9: 21,
    25: 22,
    11: 23,
    8: 24,
    7: 26,
    5: 29,
    6: 31,
    12: 32,
    13: 33,
    19: 35,
    16: 36,
    26: 37,
    20: 38,
    21: 40,
}
