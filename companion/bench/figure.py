"""One measured number, with its target."""

from dataclasses import dataclass

HEADING = f"{'':44}{'measured':>11}{'baseline':>11}  target"


@dataclass(frozen=True)
class Figure:
    """A row of the benchmark's report.

    `most` and `least` are bounds in `unit`. `times` is the greatest allowed ratio to `baseline`.
    """

    name: str
    value: float
    unit: str
    baseline: float | None = None
    times: float | None = None
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        baseline = "" if self.baseline is None else self._amount(self.baseline)
        return f"{self.name:44}{self._amount(self.value):>11}{baseline:>11}  {self._verdict()}"

    def _verdict(self) -> str:
        ratio = f"{self.value / self.baseline:.2f}×" if self.baseline else ""
        if self.times is not None and self.baseline is not None:
            holds = self.value <= self.times * self.baseline
            target = f"{ratio}, at most {self.times:g}×"
        elif self.most is not None:
            holds, target = self.value <= self.most, f"at most {self._amount(self.most)}"
        elif self.least is not None:
            holds, target = self.value >= self.least, f"at least {self._amount(self.least)}"
        else:
            return ratio
        return f"{target}: {'holds' if holds else 'MISSED'}"

    def _amount(self, number: float) -> str:
        digits = f"{number:.0f}" if number >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}".strip()
