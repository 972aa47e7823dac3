"""Whatever comes down a serial line is a true reading, a fault, or nothing."""

import binascii

from hypothesis import given
from hypothesis import strategies as st

from companion.devices.health import Fault
from companion.devices.hub import Hub
from companion.devices.pn532_frames import LONGEST_BODY, UID_LENGTHS, Decoder, encode, listed_uids
from companion.devices.shift_chain import ENDING, active_inputs
from tests.fuzz.mutations import DICE, fuzzing, garbled

BODIES = st.binary(min_size=1, max_size=LONGEST_BODY)
TWO_CARDS = bytes.fromhex("02 01 0044 20 07 04a1b2c3d4e5f6 03 7580 02 0004 08 04 a1b2c3d4")


@fuzzing(150)
@given(st.lists(BODIES, max_size=3), BODIES, DICE)
def test_frames_are_found_again_after_noise_however_they_are_cut_up(spoilt, sound, dice):
    noise = garbled(b"".join(map(encode, spoilt)), dice)
    # A cut frame may swallow as much as the longest one holds.
    stream = noise + b"\x55" * (LONGEST_BODY + 10) + encode(sound)
    decoder, bodies, size = Decoder(), [], dice.randint(1, 40)
    for at in range(0, len(stream), size):
        bodies += decoder.feed(stream[at : at + size])
    assert bodies == Decoder().feed(stream)
    assert bodies[-1] == sound


@fuzzing(200)
@given(DICE)
def test_a_list_of_cards_gives_only_uids_that_it_holds(dice):
    assert listed_uids(TWO_CARDS) == ["04a1b2c3d4e5f6", "a1b2c3d4"]
    answer = garbled(TWO_CARDS, dice)
    try:
        uids = listed_uids(answer)
    except Fault:
        return
    assert all(len(uid) // 2 in UID_LENGTHS and bytes.fromhex(uid) in answer for uid in uids)


class NoisyHub:
    in_waiting = 0

    def __init__(self, scan, spoil):
        self.scan, self.spoil, self.line = scan, spoil, b""

    def write(self, question):
        body = b"hub1 %s %s" % (question.split()[-2], self.scan.hex().encode())
        self.line = self.spoil(b"%s %04x\r\n" % (body, binascii.crc_hqx(body, 0xFFFF)))

    def read(self, _):
        line, self.line = self.line, b""
        return line

    def reset_input_buffer(self):
        self.line = b""


@fuzzing(200)
@given(st.binary(min_size=1, max_size=32), DICE)
def test_a_garbled_hub_line_is_never_a_false_reading(levels, dice):
    port = NoisyHub(levels + ENDING, lambda line: garbled(line, dice))
    hub, truth = Hub(lambda: port, len(levels), timeout=0), active_inputs(levels + ENDING)
    try:
        heard = hub.read()
    except Fault:
        heard = None
    assert heard in (None, truth)
    port.spoil = bytes
    assert hub.read() == truth
