// Choosing the picture under a map.

import { button } from "../ui/controls.js";
import { fileButton } from "../ui/files.js";

const LONGEST_SIDE = 2560;

/**
 * A data URL, scaled down so that a phone loads it quickly.
 * @param {File} file
 * @param {number} [tokenPx] For a token, which is smaller and may be transparent.
 */
export async function readPicture(file, tokenPx) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a PNG, JPEG, WebP or GIF picture.`);
  });
  const scale = Math.min(1, (tokenPx ?? LONGEST_SIDE) / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.width * scale);
  canvas.height = Math.ceil(image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL(tokenPx ? "image/webp" : "image/jpeg", 0.85);
}

/**
 * A button that chooses a picture, or removes the one that there is.
 * @param {boolean} present
 * @param {(picture: string) => unknown} use
 * @param {(work: () => unknown) => unknown} attempt
 */
export const pictureButton = (present, use, attempt = (work) => work()) =>
  present
    ? button("Remove picture", () => attempt(() => use("")))
    : fileButton("Picture…", "image/*", (file) => attempt(async () => use(await readPicture(file))));

/**
 * The first picture among some files, and the rest of them.
 * @param {File[]} files
 * @returns {[File | undefined, File[]]}
 */
export function pictureAmong(files) {
  const picture = files.find(({ type }) => type.startsWith("image/"));
  return [picture, files.filter((file) => file !== picture)];
}
