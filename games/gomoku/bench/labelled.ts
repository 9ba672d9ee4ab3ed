import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { validate } from '../../../contracts/messages/failure.ts';
import { Quad } from '../../../contracts/messages/geometry.ts';
import { decodeText } from '../../../lib/system/text.ts';

const Label = z.object({
  file: z.string(),
  size: z.int(),
  rows: z.array(z.string()),
  corners: Quad,
  /** Rows and columns that cannot be seen. */
  hidden: z.array(z.tuple([z.int(), z.int()])).default([]),
  hand: z.boolean().default(false),
  needs_corners: z.boolean().default(false),
});

export interface LabelledPhoto {
  name: string;
  bytes: Buffer;
  corners: Quad;
  /** As in a scene, with `?` where anything is right. */
  rows: string[];
  hasHand: boolean;
  needsCorners: boolean;
}

export async function* photosIn(folder: string): AsyncGenerator<LabelledPhoto> {
  const labels: unknown = JSON.parse(decodeText(await readFile(join(folder, 'labels.json'))));
  for (const label of validate(z.object({ cases: z.array(Label) }), labels, 'labels.json', 'bad-input').cases) {
    const isHidden = (row: number, column: number) => label.hidden.some(([y, x]) => y === row && x === column);
    yield {
      name: label.file,
      bytes: await readFile(join(folder, label.file)),
      corners: label.corners,
      rows: label.rows.map((marks, row) =>
        marks.replace(/./g, (mark, column: number) => (isHidden(row, column) ? '?' : mark)),
      ),
      hasHand: label.hand,
      needsCorners: label.needs_corners,
    };
  }
}
