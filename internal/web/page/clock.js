/** A playback position that advances with time, and is driven by a Play button and a slider. */
export class Clock {
  position = 0;
  #frame = 0;

  /**
   * @param {HTMLButtonElement} toggle
   * @param {HTMLInputElement} slider whose max is the last position
   * @param {() => number} speed positions a second
   * @param {(position: number) => void} show
   */
  constructor(toggle, slider, speed, show) {
    this.toggle = toggle;
    this.slider = slider;
    this.speed = speed;
    this.show = show;
    toggle.onclick = () => (this.#frame ? this.pause() : this.play());
    slider.oninput = () => this.jump(slider.valueAsNumber);
  }

  get last() {
    return Number(this.slider.max);
  }

  /** @param {number} last */
  reset(last) {
    this.pause();
    this.slider.max = String(last);
    this.slider.valueAsNumber = this.position = 0;
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.#seek(position);
  }

  /** @param {number} position */
  #seek(position) {
    this.slider.valueAsNumber = this.position = Math.max(0, Math.min(position, this.last));
    this.show(this.position);
  }

  play() {
    const again = this.position === this.last;
    this.jump(again ? 0 : this.position);
    let before = performance.now();
    let due = again ? 0 : 1;
    const tick = () => {
      const now = performance.now();
      due += (Math.min(now - before, 250) / 1000) * this.speed();
      before = now;
      this.#frame = requestAnimationFrame(tick);
      if (due >= 1) this.#seek(this.position + Math.floor(due));
      due %= 1;
      if (this.position === this.last) this.pause();
    };
    this.toggle.textContent = "Pause";
    tick();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.toggle.textContent = "Play";
  }
}
