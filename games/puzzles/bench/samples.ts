import { Members } from '../members.ts';
import type { Samples } from './sample-parts.ts';

export const SAMPLES = await Members.load<Samples>('samples');

export const EXAMPLES = Object.fromEntries([...SAMPLES].map(([game, { ids }]) => [game, ids]));
