import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'lightup', title: 'Light Up', preset: '7x7b20s4d1' });
