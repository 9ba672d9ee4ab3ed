import { readFileSync } from 'node:fs';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Marker } from '../../../contracts/rig/camera-model.ts';
import { findMarkersIn } from '../../../lib/imaging/markers/find-markers.ts';
import { shippedFile } from '../../../lib/system/installation.ts';
import { readPhoto } from '../../../lib/terminal/inputs.ts';
import { answer, forEachInput, print } from '../../../lib/terminal/terminal.ts';

const describe = ({ colour, at, radiusPx }: Marker) => `${colour} at ${at.join(', ')}, radius ${radiusPx} px`;

export async function markers(photo: string | undefined, options: { sheet?: boolean; json?: boolean }): Promise<void> {
  if (options.sheet || !photo) return print(readFileSync(shippedFile('infra', 'markers.svg'), 'utf8').trimEnd());
  await forEachInput([photo], options, async () => {
    const sighting = await findMarkersIn(await readPhoto(photo));
    if (sighting.markers.length === 0) {
      throw new Failure('no-marker', 'The picture shows no red, blue or green disc with white around it.');
    }
    answer(options, { input: photo, ...sighting }, sighting.markers.map(describe).join('\n'));
  });
}
