// Notices whether anything moves before the camera, so that a still table costs little battery.

const [COLUMNS, ROWS, CELL] = [48, 27, 4]; // A cell sums 4×4 pixels of a small copy, which evens out noise.
const CHANGE = 10; // Levels of one colour, in one cell.
const AFTERMATH = 2500; // The reader takes up to 1.5 s over a die in doubt.

export class Motion {
  #context;
  #before;
  #movedAt = 0;

  constructor() {
    const canvas = Object.assign(document.createElement("canvas"), { width: COLUMNS * CELL, height: ROWS * CELL });
    this.#context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  }

  lately(video, now) {
    const cells = this.#cells(video);
    const before = this.#before;
    if (!before || cells.some((sum, place) => Math.abs(sum - before[place]) > CHANGE * CELL * CELL)) {
      this.#before = cells;
      this.#movedAt = now;
    }
    return now - this.#movedAt < AFTERMATH;
  }

  #cells(video) {
    const { width, height } = this.#context.canvas;
    this.#context.drawImage(video, 0, 0, width, height);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const cells = new Uint16Array(COLUMNS * ROWS * 3);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const cell = (Math.floor(y / CELL) * COLUMNS + Math.floor(x / CELL)) * 3;
        for (let colour = 0; colour < 3; colour++) cells[cell + colour] += data[(y * width + x) * 4 + colour];
      }
    }
    return cells;
  }
}
