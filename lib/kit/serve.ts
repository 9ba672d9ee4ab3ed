export { ask, type Gateway, type Serve } from '../http/serve.ts';
