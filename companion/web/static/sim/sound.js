/** @type {{ [kind in Api.Tone]?: number[] }} */
const TUNES = { accepted: [659, 988], refused: [196, 147] };
const NOTE_S = 0.12;

export const sound = { on: true };
/** @type {AudioContext | null} */
let audio = null;

// A browser lets a page make sound only after a touch.
addEventListener("click", () => (audio ??= new AudioContext()).resume(), true);

/** @param {Api.Tone} kind */
export function chime(kind) {
  if (!sound.on || audio?.state !== "running") return;
  for (const [place, frequency] of (TUNES[kind] ?? []).entries()) {
    const start = audio.currentTime + place * NOTE_S;
    const end = start + 2 * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
