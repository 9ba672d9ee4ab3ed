// Every subject of the bus, by who serves it.
export * from './vision.ts';
export * from './solver.ts';
export * from './planner.ts';
export * from './gateway.ts';
export * from './rig.ts';
export * from './simulator.ts';
export * from './events.ts';
