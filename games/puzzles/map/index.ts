import { definePuzzle } from '../index.ts';

export default definePuzzle({ name: 'map', title: 'Map', preset: '20x15n30dn' });
