import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'blackbox', title: 'Black Box', preset: 'w8h8m5M5', hasSecret: true });
