export { type Budget, solverTask, type Think } from '../work/think.ts';
