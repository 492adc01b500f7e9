// The user's picture as the tiles. It is never sent anywhere.

import { attempt, button, element, input, style } from "./dom.js";

const MOST_PIXELS = 1600;

/**
 * Cuts the largest middle part of an image that has the board's shape.
 * @param {ImageBitmap} image
 * @param {{width: number, height: number}} shape
 */
function crop(image, { width, height }) {
  const cell = Math.min(image.width / width, image.height / height);
  const scaled = Math.floor(MOST_PIXELS / Math.max(width, height));
  const canvas = new OffscreenCanvas(scaled * width, scaled * height);
  const [left, top] = [(image.width - cell * width) / 2, (image.height - cell * height) / 2];
  canvas.getContext("2d")?.drawImage(image, left, top, cell * width, cell * height, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {import("./game.js").Game} game */
export function setUpPicture(game) {
  const [file, numbers, toggle] = [input("picture-file"), input("numbers"), button("picture")];
  /** @type {ImageBitmap | undefined} */
  let image;
  let url = "";

  async function show() {
    const blob = image && (await crop(image, game.puzzle));
    URL.revokeObjectURL(url);
    url = blob ? URL.createObjectURL(blob) : "";
    style(element("play"), { picture: url && `url("${url}")` });
    for (const id of ["board", "goal-board"]) element(id).classList.toggle("pictured", url !== "");
    element("numbers-field").hidden = !url;
    toggle.textContent = url ? "No picture" : "Picture…";
  }

  toggle.onclick = () => {
    if (!image) return file.click();
    image = undefined;
    show();
  };
  file.onchange = () =>
    attempt(async () => {
      const chosen = file.files?.[0];
      if (!chosen) return;
      file.value = "";
      image = await createImageBitmap(chosen).catch(() => {
        throw new Error(`the browser cannot read ${chosen.name} as a picture: try a JPEG or PNG`);
      });
      await show();
    });
  numbers.onchange = () => element("board").classList.toggle("plain", !numbers.checked);
  game.listen((change) => change.kind === "load" && image && show());
}
