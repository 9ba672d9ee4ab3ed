import sharp, { type Sharp } from 'sharp';
import { type Mapping, mapQuad, radians, rotate } from '../../../contracts/messages/geometry.ts';
import type { LabelledPhoto } from './labelled.ts';

type Alteration = (image: Sharp, width: number, height: number) => { image: Sharp; moved?: Mapping; quality?: number };

const TURN_DEGREES = 33;
const SHRUNK = 0.7;

/** What another camera, on another day, might have made of the same board. */
export const ALTERATIONS: Record<string, Alteration> = {
  turned(image, width, height) {
    const turn = radians(TURN_DEGREES);
    const [wide, high] = [
      width * Math.cos(turn) + height * Math.sin(turn),
      width * Math.sin(turn) + height * Math.cos(turn),
    ];
    const moved: Mapping = ([x, y]) => {
      const [dx, dy] = rotate([x - width / 2, y - height / 2], turn);
      return [wide / 2 + dx, high / 2 + dy];
    };
    return { image: image.rotate(TURN_DEGREES, { background: '#555' }), moved };
  },
  mirrored: (image, width) => ({ image: image.flop(), moved: ([x, y]) => [width - x, y] }),
  shrunk: (image, width) => ({
    image: image.resize(Math.floor(width * SHRUNK)),
    moved: ([x, y]) => [x * SHRUNK, y * SHRUNK],
  }),
  recompressed: (image) => ({ image, quality: 30 }),
  dimAndWarm: (image) => ({ image: image.linear([0.55, 0.45, 0.3], [0, 0, 0]) }),
  brightAndCold: (image) => ({ image: image.linear([0.95, 1.1, 1.3], [10, 10, 10]) }),
};

export async function altered(photo: LabelledPhoto, how: string): Promise<LabelledPhoto> {
  const original = sharp(photo.bytes, { autoOrient: true }).removeAlpha();
  const { width, height } = (await original.metadata()).autoOrient;
  const { image, moved = (point) => point, quality = 90 } = ALTERATIONS[how]!(original, width, height);
  const bytes = await image.jpeg({ quality }).toBuffer();
  const [a, b, c, d] = mapQuad(photo.corners, moved);
  const name = `${photo.name} ${how}`;
  if (how !== 'mirrored') return { ...photo, name, bytes, corners: [a, b, c, d] };
  return {
    ...photo,
    name,
    bytes,
    corners: [b, a, d, c],
    rows: photo.rows.map((marks) => [...marks].reverse().join('')),
  };
}
