import { Members } from '../members.ts';
import { withVariants } from '../rules/signs.ts';
import type { Samples } from './sample-parts.ts';

export const SAMPLES = await Members.load<Samples>('samples');

export const SAMPLES_BY_KIND = new Map([...SAMPLES].flatMap(([game, samples]) => withVariants(game, samples)));

export const EXAMPLES = Object.fromEntries([...SAMPLES].map(([game, { ids }]) => [game, ids]));
