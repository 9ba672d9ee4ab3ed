// AssemblyScript, for its vector instructions. The caller lays out the memory, and passes addresses.
export { convolve } from './convolve';
export { profile, resample, subtractColours, usePicture } from './sampling';
export { activate, gate, multiply, spread } from './training';
