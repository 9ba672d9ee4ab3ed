export { cv, type Mat } from '../imaging/opencv.ts';
export { levelsOf, patchOf } from '../imaging/patch.ts';
export { decodePicture, type Picture } from '../imaging/picture.ts';
export { brightness, colourAt, contrast, medianColour, type Pixels } from '../imaging/pixels.ts';
export { frameTask, overlayTask, type See, visionTask } from '../imaging/see.ts';
