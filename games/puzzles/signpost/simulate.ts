export { dragging as default } from '../simulate/touch-rules.ts';
