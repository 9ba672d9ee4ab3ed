export { dragging as default } from '../kit/index.ts';
