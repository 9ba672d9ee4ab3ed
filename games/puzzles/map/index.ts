import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'map', title: 'Map', preset: '15x20n30dn' });
