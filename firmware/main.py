"""The sensor hub: MicroPython for a Raspberry Pi Pico. README.md gives the lines it speaks.

It scans only when asked and remembers nothing. So it needs no settings, a restart loses nothing,
and it never writes to a host that has stopped reading.
"""

import sys

from machine import Pin

CHAIN_LOAD = 2
CHAIN_CLOCK = 3
CHAIN_DATA = 4

LONGEST_LINE = 32
MOST_BYTES = 64
HEX_DIGITS = set(b"0123456789abcdef")

load = Pin(CHAIN_LOAD, Pin.OUT, value=1)
clock = Pin(CHAIN_CLOCK, Pin.OUT, value=0)
data = Pin(CHAIN_DATA, Pin.IN, Pin.PULL_UP)


def scan(size):
    load.value(0)
    load.value(1)
    levels = bytearray(size)
    for chip in range(size):
        byte = 0
        for _ in range(8):
            # The first bit is there before any clock.
            byte = byte << 1 | data.value()
            clock.value(1)
            clock.value(0)
        levels[chip] = byte
    return levels


def crc16(text):
    """Computes CRC-16/CCITT-FALSE, a byte at a time. MicroPython's binascii has no crc_hqx."""
    crc = 0xFFFF
    for byte in text:
        top = crc >> 8 ^ byte
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return crc


def answer(line):
    """Returns the reply to a scan request, or None for any other line.

    Other programs probe serial ports too.
    """
    words = line.split(b" ")
    if len(words) != 3 or words[0] != b"#scan1" or len(words[1]) != 8 or len(words[2]) != 2:
        return None
    if not all(digit in HEX_DIGITS for digit in words[1] + words[2]):
        return None
    size = int(words[2].decode(), 16)
    if not 1 <= size <= MOST_BYTES:
        return None
    levels = "".join([f"{byte:02x}" for byte in scan(size)])
    body = b"hub1 " + words[1] + b" " + levels.encode()
    return body + f" {crc16(body):04x}\n".encode()


def serve():
    line = b""
    while True:
        letter = sys.stdin.buffer.read(1)
        if not letter:
            return
        if letter in b"\r\n":
            reply = answer(line)
            line = b""
            if reply:
                sys.stdout.buffer.write(reply)
        elif len(line) < LONGEST_LINE:
            line += letter


serve()
