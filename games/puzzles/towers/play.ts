export { typing as default } from '../play/typing.ts';
