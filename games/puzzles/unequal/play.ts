export { typing as default } from '../kit/index.ts';
