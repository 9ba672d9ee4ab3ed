import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'signpost', title: 'Signpost', preset: '4x4c' });
