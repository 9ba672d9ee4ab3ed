import { z } from 'zod';

export const MAX_GRID_SIDE = 64;

const Side = z.int().min(2).max(MAX_GRID_SIDE);

export const GridSize = z.object({ width: Side, height: Side });
export type GridSize = z.infer<typeof GridSize>;
