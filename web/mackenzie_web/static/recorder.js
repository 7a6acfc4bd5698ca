// Runs on the browser's sound thread, and hands over 16-bit pieces of a fifth of a second.

class Recorder extends AudioWorkletProcessor {
  #piece = new Int16Array(Math.round(sampleRate / 5));
  #filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.#piece[this.#filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.#filled === this.#piece.length) {
        this.port.postMessage(this.#piece);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("recorder", Recorder);
