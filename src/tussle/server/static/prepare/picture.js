// The picture under the draft's map. It is no part of an encounter file, so it is kept apart.

import { toast } from "../dom.js";

const LONGEST_SIDE = 2560;

export const savedPicture = () => localStorage.getItem("picture") ?? "";

/** @param {string} picture A data URL, or empty. */
export function savePicture(picture) {
  localStorage.removeItem("picture");
  try {
    localStorage.setItem("picture", picture);
  } catch {
    toast("The picture is too large to survive a reload.");
  }
}

/**
 * A data URL, scaled down so that a phone loads it quickly.
 * @param {File} file
 */
export async function readPicture(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a PNG, JPEG, WebP or GIF picture.`);
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.width * scale);
  canvas.height = Math.ceil(image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.85);
}
