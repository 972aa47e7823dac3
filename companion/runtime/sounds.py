"""Sounds each acceptance and refusal once."""

from companion.devices.rig import Rig
from companion.table.notices import Notices, Tone


class Sounds:
    def __init__(self, rig: Rig, notices: Notices) -> None:
        self._rig = rig
        self._notices = notices
        self._last_sounded = notices.last_id

    def catch_up(self) -> None:
        for notice in self._notices.current:
            if notice.id > self._last_sounded and notice.tone in (Tone.ACCEPTED, Tone.REFUSED):
                self._rig.sound(accepted=notice.tone is Tone.ACCEPTED)
        self._last_sounded = self._notices.last_id
