// A labelled case is a picture, and beside it a file of the same name that ends in .json.
import { createHash } from 'node:crypto';
import type { Label } from '../../contracts/pictures/label.ts';
import { formatOf, notAPicture } from '../decoding/picture-formats.ts';

export interface CaseFile {
  name: string;
  bytes: Buffer;
}

export const labelPathOf = (picture: string): string => picture.replace(/\.[^.]+$/, '.json');

/** They are named for the picture's content, so that cases from many places can share a folder. */
export function filesOfCase(stem: string, picture: Buffer, label: Label): [picture: CaseFile, label: CaseFile] {
  const format = formatOf(picture);
  if (!format) throw notAPicture();
  const digest = createHash('sha256').update(picture).digest('hex').slice(0, 10);
  const name = `${stem}-${digest}.${format === 'jpeg' ? 'jpg' : format}`;
  return [
    { name, bytes: picture },
    { name: labelPathOf(name), bytes: Buffer.from(`${JSON.stringify(label, null, 2)}\n`) },
  ];
}
