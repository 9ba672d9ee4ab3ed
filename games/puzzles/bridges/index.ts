import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'bridges', title: 'Bridges', preset: '7x7i30e10m2d0' });
