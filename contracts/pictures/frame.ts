import { z } from 'zod';
import { Name, Time } from '../messages/names.ts';

/** Pictures travel by this reference; their bytes lie in an object store. */
export const Frame = z.object({ id: Name, takenAt: Time });
export type Frame = z.infer<typeof Frame>;

export const PictureSize = z.object({ widthPx: z.int().positive(), heightPx: z.int().positive() });
export type PictureSize = z.infer<typeof PictureSize>;
