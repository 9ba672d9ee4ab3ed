import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'undead', title: 'Undead', preset: '4x4dn' });
