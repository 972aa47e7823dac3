// A first guess at the board's corners, for their rings to start on.

// The photo is judged this many pixels wide, which evens out the grain of a table.
const WIDTH = 200;
// A pixel is the table's if no channel is further than this from the usual colour of the photo's rim.
const ALIKE = 40;
// With less of its rim alike, the photo is cropped to the board, or its table is cluttered.
const PLAIN_RIM = 0.85;
const SMALLEST_BOARD = 0.15;
const OUTWARDS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {HTMLImageElement} image */
export function cornersIn(image) {
  const [width, height] = [WIDTH, Math.ceil((WIDTH * image.naturalHeight) / image.naturalWidth)];
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) return photosCorners();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return likelyCorners(pen.getImageData(0, 0, width, height));
}

const photosCorners = () => OUTWARDS.map((way) => way.map((sign) => (1 + sign) / 2));

/**
 * The corners of whatever lies on a plain table, or else the photo's own, as fractions of it.
 * @param {Pick<ImageData, "data" | "width" | "height">} pixels
 */
function likelyCorners({ data, width, height }) {
  const all = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  const rim = all.filter(([x, y]) => x % (width - 1) === 0 || y % (height - 1) === 0);
  /** @type {(pixel: number[], channel: number) => number} */
  const level = ([x, y], channel) => data[4 * (y * width + x) + channel];
  const table = [0, 1, 2].map(
    (channel) => rim.map((pixel) => level(pixel, channel)).sort((a, b) => a - b)[rim.length >> 1],
  );
  /** @param {number[]} pixel */
  const isTable = (pixel) => table.every((usual, n) => Math.abs(level(pixel, n) - usual) < ALIKE);
  // A crumb or a scratch is not the board.
  const board = all.filter(
    ([x, y]) => x % (width - 1) && y % (height - 1) && OUTWARDS.every(([dx, dy]) => !isTable([x + dx, y + dy])),
  );
  const isPlain = rim.filter(isTable).length >= PLAIN_RIM * rim.length;
  if (!isPlain || board.length < SMALLEST_BOARD * all.length) return photosCorners();
  return OUTWARDS.map(([dx, dy]) => {
    const [x, y] = board.reduce((a, b) => ((b[0] - a[0]) * dx + (b[1] - a[1]) * dy > 0 ? b : a));
    return [(x + 0.5 + 1.5 * dx) / width, (y + 0.5 + 1.5 * dy) / height];
  });
}
