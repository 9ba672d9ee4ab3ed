export { pidOf } from '../../scripts/benchmarks/faults/breakable-lab.ts';
